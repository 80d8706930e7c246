from collections.abc import Mapping
from typing import IO, Any

from rest_framework.parsers import BaseParser

from recognition.clip import check_size, parse_clip


class ClipParser(BaseParser):
    """Straight to arrays: nested serializers would take longer than the rest of a search."""

    media_type = "application/json"

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        check_size(int((parser_context or {})["request"].META.get("CONTENT_LENGTH") or 0))
        return parse_clip(stream.read())
