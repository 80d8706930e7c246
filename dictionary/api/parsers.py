from collections.abc import Mapping
from typing import IO, Any

import msgspec
from rest_framework.exceptions import ParseError
from rest_framework.parsers import BaseParser

from recognition.clip import ClipError, check_size, parse_clip


class ClipParser(BaseParser):
    """Straight to arrays: nested serializers would take longer than the rest of a search."""

    media_type = "application/json"

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        check_size(int((parser_context or {})["request"].META.get("CONTENT_LENGTH") or 0))
        return parse_clip(stream.read())


class SmallJSONParser(BaseParser):
    media_type = "application/json"
    limit = 10_000

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        if len(body := stream.read(self.limit + 1)) > self.limit:
            raise ClipError("too_large", f"The request is larger than {self.limit} bytes.")
        try:
            return msgspec.json.decode(body)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise ParseError(f"The request is not valid JSON: {error}.") from None
