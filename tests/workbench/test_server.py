"""Who may call the workbench, and how it starts and ends."""

import asyncio
import json
import os
import re
import signal
import socket
import struct
import threading
from pathlib import Path

import httpx
import pytest

import wcsim
from tests.cli.program import call
from tests.runner.program import ending_of, process
from tests.workbench.desk import FEE, make_scenario, until
from wcsim.workbench.app import make_app
from wcsim.workbench.bench import Bench
from wcsim.workbench.server import serving

EDIT = {"action": "set", "value": f"{FEE}=70"}


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    bench = Bench(make_scenario(tmp_path_factory.mktemp("served")), {"games": 10, "jobs": 1})
    with serving(bench) as address:
        home, _, token = address.partition("/?token=")
        with httpx.Client(base_url=home, trust_env=False, timeout=60) as client:
            yield bench, client, token


def test_the_own_page_may_read_and_change(served):
    bench, client, token = served
    port = client.base_url.port
    for host in f"127.0.0.1:{port}", f"localhost:{port}":
        headers = {"Host": host, "Origin": f"http://{host}", "X-Wcsim-Token": token}
        assert client.post("/action", json=EDIT, headers=headers).json()["done"]
    assert list(bench.state.work.draft.changes.values()) == [70]
    bench.undo()
    page = client.get("/", params={"token": token})
    assert (
        page.status_code == 200 and "default-src 'none'" in page.headers["Content-Security-Policy"]
    )


@pytest.mark.parametrize(
    "headers",
    [
        {"X-Wcsim-Token": ""},
        {"X-Wcsim-Token": "ä".encode()},
        {"Host": "other.invalid"},
        {"Host": "other.invalid:PORT", "Origin": "http://other.invalid:PORT"},
        {"Host": "127.0.0.1.other.invalid:PORT"},
        {"Origin": "http://other.invalid"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_a_foreign_caller_changes_nothing(served, headers):
    bench, client, token = served
    port, before = str(client.base_url.port), bench.state.steps
    headers = {
        name: x.replace("PORT", port) if isinstance(x, str) else x for name, x in headers.items()
    }
    answer = client.post(
        f"/action?token={token}", json=EDIT, headers={"X-Wcsim-Token": token} | headers
    )
    assert (answer.status_code, bench.state.steps) == (403, before)


def test_without_the_token_only_styles_and_scripts_are_read(served):
    _, client, token = served
    for path in "/", "/events", "/files/report/report.pdf":
        assert client.get(path).status_code == 403
    assert client.get("/", params={"token": token}, headers={"Host": "other.invalid"}).is_error
    assert client.get("/static/board.js").headers["Content-Type"].startswith("text/javascript")
    for name in "frame.html", "..%2Fbench.py", "..%5Cbench.py":
        assert client.get(f"/static/{name}").status_code == 404


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b"{", 400),
        (json.dumps(EDIT | {"value": "9" * 401}), 400),
        (json.dumps({"action": "start", "key": "prices", "bots": "own.py:bot"}), 400),
        (json.dumps({"action": "start", "key": "prices", "games": 10**9}), 400),
        (json.dumps(EDIT) + " " * 9000, 413),
    ],
    ids=["no JSON", "long", "bots", "games", "large"],
)
def test_a_request_is_bounded(served, body, status):
    _, client, token = served
    answer = client.post("/action", content=body, headers={"X-Wcsim-Token": token})
    assert answer.status_code == status


def test_only_the_files_of_a_study_are_served(served):
    bench, client, token = served
    client.post(
        "/action", json={"action": "start", "key": "cards"}, headers={"X-Wcsim-Token": token}
    )
    found = until(lambda: bench.state.study("cards").finding)
    assert {Path(each).parent for each in found.files} == {Path("cards")}
    assert client.get(f"/files/cards/cards.pdf?token={token}").content.startswith(b"%PDF")
    for path in "cards/scenario.xlsx", "cards/..%2F..%2Fscenario.xlsx", "report/cards.pdf":
        assert client.get(f"/files/{path}?token={token}").status_code == 404


def test_an_idle_stream_notices_a_closed_tab_under_asgi_2_4(served):
    """From then on, a server tells of it only by failing a send."""
    app, beats = make_app(served[0], "token", "en", threading.Event()), []
    scope = {"type": "http", "asgi": {"spec_version": "2.4"}, "method": "GET", "path": "/events"}

    async def send(message):
        if message.get("body", b"").startswith(b":"):
            beats.append(message)
        if len(beats) > 1:
            raise OSError

    asking = app(scope | {"query_string": b"", "headers": []}, asyncio.Event().wait, send)
    asyncio.run(asyncio.wait_for(asking, 120))
    assert len(beats) == 2


def test_tabs_that_are_reset_free_their_connections_in_silence(served, caplog):
    _, client, token = served
    port = client.base_url.port
    request = f"GET /events?token={token} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\n\r\n"
    for _ in range(70):
        with socket.create_connection(("127.0.0.1", port)) as tab:
            tab.sendall(request.encode())
            assert tab.recv(12) == b"HTTP/1.1 200"
            linger = struct.pack("HH" if os.name == "nt" else "ii", 1, 0)
            tab.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, linger)
    assert client.get("/", params={"token": token}).is_success
    assert [each for each in caplog.records if each.levelname == "ERROR"] == []


def test_it_never_takes_the_loop_that_the_system_prefers(tmp_path, monkeypatch):
    """On Windows, that one prints a traceback for each connection that a browser resets."""
    loops = []

    async def serve(self, sockets):
        loops.append(asyncio.get_running_loop())

    own = type("Own", (asyncio.SelectorEventLoop,), {})
    monkeypatch.setattr("asyncio.SelectorEventLoop", own)
    monkeypatch.setattr("uvicorn.Server.serve", serve)
    with serving(Bench(make_scenario(tmp_path), {"games": 1, "bots": "balanced"})):
        assert type(until(lambda: loops)[0]) is own


def test_bad_options_are_refused_before_it_listens(served, tmp_path, capsys):
    taken, missing = served[1].base_url.port, tmp_path / "log.csv"
    for option, value, cause in [
        ("--port", taken, "cannot be used"),
        ("--port", 70_000, "must be from 0 to 65535"),
        ("--bots", "nobody", "nobody"),
        ("--games", 0, "must be from 1"),
        ("--set", "start.cash=x", "not a whole number"),
        ("--playtests", missing, "no such file"),
    ]:
        assert call("serve", "--no-browser", option, value) == 2
        out, errors = capsys.readouterr()
        assert (out, cause in errors) == ("", True)


def test_it_listens_on_loopback_alone_and_opens_the_browser(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    cancel, opened, bound, create = threading.Event(), [], [], socket.create_server
    monkeypatch.setattr("webbrowser.open", lambda address: (opened.append(address), cancel.set()))
    monkeypatch.setattr(socket, "create_server", lambda at: bound.append(at) or create(at))
    wcsim.serve(games=1, cancel=cancel)
    assert (bound, opened) == ([("127.0.0.1", 0)], capsys.readouterr().out.splitlines())
    assert list(tmp_path.iterdir()) == []


@pytest.mark.slow
def test_the_command_prints_its_address_first_and_ends_with_ctrl_c(tmp_path):
    words = "-m", "wcsim", "serve", "--no-browser", "--games", "1", "--set", "start.cash=900"
    with process(*words, folder=tmp_path) as child:
        assert re.fullmatch(r"http://127\.0\.0\.1:\d+/\?token=[\w-]{32}\n", child.stdout.readline())
        child.send_signal(signal.SIGINT)
        done = ending_of(child)
    assert done.returncode == 130
    assert str(Path("standard-workbench", "draft.json")) in done.stderr.splitlines()[-1]
