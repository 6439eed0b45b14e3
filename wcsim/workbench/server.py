"""Serves a workbench on this computer alone, from a thread of its own."""

import asyncio
import os
import secrets
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import uvicorn

from wcsim.errors import InputError
from wcsim.option_names import option_name
from wcsim.workbench.app import make_app
from wcsim.workbench.bench import Bench
from wcsim.workbench.calls import explained
from wcsim.workbench.guard import HOST, Guard

_HIGHEST_PORT = 65535
_MOST_CONNECTIONS = 64
_FILE_SECONDS = 0.15


def _listen(port: int) -> socket.socket:
    if not 0 <= port <= _HIGHEST_PORT:
        raise InputError.at(option_name("port"), f"must be from 0 to {_HIGHEST_PORT}, not {port}")
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        cause = (
            f"{port} cannot be used: {os.strerror(error.errno or 0)}. Leave it out for a free one"
        )
        raise InputError.at(option_name("port"), cause) from None


def _run(server: uvicorn.Server, listener: socket.socket) -> None:
    """On the same loop everywhere. Windows' own prints a traceback when a browser resets."""
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(server.serve([listener]))


def _follow(bench: Bench, closing: threading.Event) -> None:
    while not closing.wait(_FILE_SECONDS):
        try:
            bench.look_at_files()
        except Exception as error:
            bench.store.update(notice=explained(error))


@contextmanager
def serving(bench: Bench, port: int = 0, lang: str = "en") -> Iterator[str]:
    """Gives the address to open. Port 0 is any free one."""
    token, closing = secrets.token_urlsafe(24), threading.Event()
    with _listen(port) as listener, bench:
        port = listener.getsockname()[1]
        config = uvicorn.Config(
            Guard(make_app(bench, token, lang, closing), port, token),
            ws="none",
            lifespan="off",
            log_config=None,
            log_level="error",
            proxy_headers=False,
            server_header=False,
            limit_concurrency=_MOST_CONNECTIONS,
            timeout_graceful_shutdown=1,
        )
        server = uvicorn.Server(config)
        threads = [
            threading.Thread(target=_run, args=(server, listener), daemon=True),
            threading.Thread(target=_follow, args=(bench, closing), daemon=True),
        ]
        for thread in threads:
            thread.start()
        try:
            yield f"http://{HOST}:{port}/?token={token}"
        finally:
            closing.set()
            server.should_exit = True
            for thread in threads:
                thread.join()
