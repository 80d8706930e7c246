"""Every refusal has one shape: a `code` for programs and a `detail` for people."""

from typing import Any

from rest_framework import status
from rest_framework.exceptions import ParseError
from rest_framework.response import Response
from rest_framework.views import exception_handler

from recognition.clip import ClipError
from recognition.form.transcription import TranscriptionError


def error_response(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, ClipError):
        too_large = error.code == "too_large"
        code = status.HTTP_413_REQUEST_ENTITY_TOO_LARGE if too_large else status.HTTP_400_BAD_REQUEST
        return Response({"code": error.code, "detail": str(error)}, code)
    if isinstance(error, TranscriptionError):
        error = ParseError(str(error))
    response = exception_handler(error, context)
    if response is not None:
        response.data["code"] = response.data["detail"].code
    return response
