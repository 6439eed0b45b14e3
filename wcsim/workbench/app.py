"""The addresses that the page calls."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import suppress
from importlib.resources import files
from itertools import count
from pathlib import Path
from threading import Event

from pydantic import ValidationError
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response, StreamingResponse
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from wcsim.report.language import LANGUAGES, Language
from wcsim.workbench.actions import Action, perform
from wcsim.workbench.bench import Bench
from wcsim.workbench.views.page import Page
from wcsim.workbench.words import page_language

MOST_BYTES = 8192
_LOOK_SECONDS = 0.025
# From ASGI 2.4, only a send shows that a tab is closed, and frees its connection.
_LOOKS_PER_BEAT = 10
# Spelt out, since Windows takes its own list from the registry, where .js may be plain text.
_TYPES = {
    ".css": "text/css",
    ".csv": "text/csv",
    ".html": "text/html",
    ".js": "text/javascript",
    ".pdf": "application/pdf",
}
_STATIC = {
    each.name: each
    for folder in (files("wcsim.report") / "templates", files("wcsim.workbench") / "static")
    for each in folder.iterdir()
    if each.name.endswith((".css", ".js"))
}
# A written page has its own scripts and policy. In a sandbox, they cannot reach the workbench.
_FOR_PAGES = "sandbox allow-scripts allow-downloads; frame-ancestors 'self'"


class _Events(StreamingResponse):
    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with suppress(ClientDisconnect):  # a closed tab is how this stream ends
            await super().__call__(scope, receive, send)


def make_app(bench: Bench, token: str, lang: str, closing: Event) -> Starlette:
    def language_of(request: Request) -> Language:
        asked = request.query_params.get("lang", lang)
        return page_language(asked if asked in LANGUAGES else lang)

    def page(request: Request) -> Response:
        return HTMLResponse(Page(bench, language_of(request), token).frame())

    async def parts(shown: Page) -> AsyncIterator[str]:
        for look in count():
            if closing.is_set():
                break
            if shown.is_behind and (part := await run_in_threadpool(shown.next_part)):
                yield f"data: {json.dumps(part._asdict())}\n\n"
            else:
                if look % _LOOKS_PER_BEAT == 0:
                    yield ": \n\n"
                await asyncio.sleep(_LOOK_SECONDS)
        yield "event: closed\ndata: {}\n\n"

    def events(request: Request) -> Response:
        shown = Page(bench, language_of(request), token)
        return _Events(parts(shown), media_type="text/event-stream")

    async def act(request: Request) -> Response:
        try:
            action = Action.model_validate_json(await _body(request))
        except (ValidationError, ClientDisconnect):
            raise HTTPException(400) from None
        done = await run_in_threadpool(perform, bench, action)
        return JSONResponse({"done": done, "step": bench.state.steps})

    def written(request: Request) -> Response:
        """Only a file that a study has written, found by its name."""
        found = bench.state.study(request.path_params["study"]).finding
        for path in (bench.folder.home / each for each in (found.files if found else ())):
            if path.name == request.path_params["name"] and bench.folder.holds(path):
                return _file(path)
        raise HTTPException(404)

    return Starlette(
        routes=[
            Route("/", page),
            Route("/events", events),
            Route("/action", act, methods=["POST"]),
            Route("/files/{study}/{name}", written),
            Route("/static/{name}", _static),
        ]
    )


async def _body(request: Request) -> bytes:
    body = b""
    async for piece in request.stream():
        body += piece
        if len(body) > MOST_BYTES:
            raise HTTPException(413, headers={"Connection": "close"})
    return body


def _static(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in _STATIC:
        raise HTTPException(404)
    return Response(_STATIC[name].read_bytes(), media_type=_TYPES[Path(name).suffix])


def _file(path: Path) -> Response:
    try:
        content = path.read_bytes()
    except OSError:
        raise HTTPException(404) from None
    policy = _FOR_PAGES if path.suffix == ".html" else "frame-ancestors 'none'"
    media_type = _TYPES.get(path.suffix, "application/octet-stream")
    return Response(content, headers={"Content-Security-Policy": policy}, media_type=media_type)
