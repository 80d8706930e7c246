from django.core.handlers.wsgi import WSGIHandler, WSGIRequest


class Request(WSGIRequest):
    """Always UTF-8. Django would read even the address in any codec that `Content-Type` names, which can hide
    a NUL from the guard, or fail before any middleware runs.
    """

    @property
    def encoding(self) -> None:
        return None

    @encoding.setter
    def encoding(self, name: str | None) -> None:
        pass


class Handler(WSGIHandler):
    request_class = Request
