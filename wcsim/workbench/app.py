"""The addresses that the page calls."""

import asyncio
import json
from collections.abc import AsyncIterator
from importlib.resources import files
from pathlib import Path
from threading import Event

from pydantic import ValidationError
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response, StreamingResponse
from starlette.routing import Route

from wcsim.report.language import LANGUAGES, Language, load_language
from wcsim.workbench.actions import Action, perform
from wcsim.workbench.bench import Bench
from wcsim.workbench.views.page import Page

MOST_BYTES = 8192
_LOOK_SECONDS = 0.025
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


def make_app(bench: Bench, token: str, lang: str, closing: Event) -> Starlette:
    def language_of(request: Request) -> Language:
        asked = request.query_params.get("lang", lang)
        return load_language(asked if asked in LANGUAGES else lang)

    def page(request: Request) -> Response:
        return HTMLResponse(Page(bench, language_of(request), token).frame())

    async def parts(shown: Page) -> AsyncIterator[str]:
        while not closing.is_set():
            if shown.is_behind and (part := await run_in_threadpool(shown.next_part)):
                yield f"data: {json.dumps(part._asdict())}\n\n"
            else:
                await asyncio.sleep(_LOOK_SECONDS)
        yield "event: closed\ndata: {}\n\n"

    def events(request: Request) -> Response:
        shown = Page(bench, language_of(request), token)
        return StreamingResponse(parts(shown), media_type="text/event-stream")

    async def act(request: Request) -> Response:
        try:
            action = Action.model_validate_json(await _body(request))
        except ValidationError:
            raise HTTPException(400) from None
        done = await run_in_threadpool(perform, bench, action)
        return JSONResponse({"done": done, "step": bench.state.steps})

    def written(request: Request) -> Response:
        """Only a file that a study has just written, found by its name."""
        found = bench.state.study(request.path_params["study"]).finding
        for path in map(Path, found.result.meta.get("files", ()) if found else ()):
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
