"""Lets only the user's own page in. Any web site can make their browser call this computer."""

import secrets

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from wcsim.report.language import LANGUAGES, load_language

HOST = "127.0.0.1"
TOKEN_HEADER = "X-Wcsim-Token"
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
        "frame-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    """Only the scripts and styles, which are the same for everybody, need no token."""

    def __init__(self, app: ASGIApp, port: int, token: str) -> None:
        self._app, self._token = app, token.encode()
        names = (HOST, "localhost")
        # A browser leaves out the usual port.
        self._hosts = {f"{name}:{port}" for name in names} | set(names if port == 80 else ())

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        app = self._app if self._admits(HTTPConnection(scope)) else _refusal()
        await app(scope, receive, with_headers)

    def _admits(self, request: HTTPConnection) -> bool:
        host = request.headers.get("host", "").lower()
        own = f"http://{host}"
        if host not in self._hosts or request.headers.get("origin", own) != own:
            return False
        # No link or form of another page can set a header.
        if request.scope["method"] not in ("GET", "HEAD"):
            return self._is_token(request.headers.get(TOKEN_HEADER, ""))
        is_static = request.scope["path"].startswith("/static/")
        return is_static or self._is_token(request.query_params.get("token", ""))

    def _is_token(self, given: str) -> bool:
        return secrets.compare_digest(given.encode(errors="replace"), self._token)


def _refusal() -> PlainTextResponse:
    lines = (load_language(code).text("workbench.refusal.address") for code in LANGUAGES)
    return PlainTextResponse("\n".join(lines), 403)
