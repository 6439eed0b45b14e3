"""A real scheduler and worker processes, on loopback and without dashboards."""

import json
import socket
import subprocess
import threading
import time
from contextlib import ExitStack, contextmanager, suppress

import pytest

import wcsim
from tests.runner.program import (
    assert_same_tables,
    copy_package,
    ctrl_c,
    ending_of,
    environment,
    posix_only,
    printed,
    process,
    started,
    wait_until,
)
from wcsim.errors import InputError, WcsimError
from wcsim.runner.simulator import BotError
from wcsim.runner.storing.saved import load_run
from wcsim.runner.workers.cluster import Cluster, ClusterError, run_on_worker

distributed = pytest.importorskip("distributed")

LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


class Dask(ExitStack):
    """Its processes work in an empty folder, so they see none of a test's files."""

    def __init__(self, folder):
        super().__init__()
        self.folder = folder

    def start(self, **settings):
        file = self.folder / "scheduler.json"
        options = ("--port", 0, "--scheduler-file", file)
        self.scheduler = self._dask("scheduler", *options, env=environment(**settings))
        wait_until(lambda: file.exists() and file.read_text().endswith("}"), self.scheduler)
        self.address = json.loads(file.read_text())["address"]

    def add_worker(self, env=None):
        with distributed.Client(self.address, set_as_default=False) as client:
            before = set(client.nthreads())
            worker = self._dask("worker", self.address, "--nthreads", 1, "--no-nanny", env=env)
            wait_until(lambda: set(client.nthreads()) - before, worker)
        return worker

    def _dask(self, *arguments, env):
        command = ("-m", "dask", *arguments, *LOOPBACK)
        return self.enter_context(
            process(*command, folder=self.folder, env=env, output=subprocess.DEVNULL)
        )


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with Dask(tmp_path_factory.mktemp("cluster")) as dask:
        dask.start()
        dask.workers = [dask.add_worker(), dask.add_worker()]
        yield dask


@pytest.fixture
def bare(tmp_path_factory):
    """A scheduler without workers, which gives a task up when one worker dies on it."""
    with Dask(tmp_path_factory.mktemp("bare")) as dask:
        dask.start(DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES=0)
        yield dask


@pytest.mark.parametrize(("bot", "games"), [("plain", 30), ("fast", 300)])
def test_a_plug_in_travels_to_workers_that_cannot_see_its_file(cluster, here, bot, games):
    options = {"games": games, "bots": f"mine.py:{bot},balanced,warlord"}
    remote = wcsim.simulate(cluster=cluster.address, **options)
    assert not (cluster.folder / "mine.py").exists()
    assert_same_tables(remote, wcsim.simulate(**options))


def test_a_learned_bot_travels_to_the_workers(cluster):
    options = {"games": 100, "bots": "learned,balanced"}
    remote = wcsim.simulate(cluster=cluster.address, **options)
    assert_same_tables(remote, wcsim.simulate(**options))


def test_a_bots_error_on_a_worker_names_its_place(cluster, here):
    with pytest.raises(BotError, match=r"(?s)Oops: no idea.*mine\.py, line \d+"):
        wcsim.simulate(games=10, bots="mine.py:faulty", cluster=cluster.address)


def test_cancelling_ends_the_wait_for_the_workers(cluster, here):
    (here / "slow.py").write_text("import time\n\ndef slow(table, me):\n    time.sleep(0.003)\n")
    cancel, seen = threading.Event(), []

    def cancel_soon(done, expected):
        seen.append(done)
        threading.Timer(0.3, cancel.set).start()

    with pytest.raises(wcsim.Cancelled):
        wcsim.simulate(
            games=2,
            bots="slow.py:slow",
            cluster=cluster.address,
            progress=cancel_soon,
            cancel=cancel,
        )
    assert seen == [0]


def test_a_study_gives_the_same_tables(cluster):
    options = {"games": 300, "set": {"start.cash": "150%"}}
    remote = wcsim.compare("standard", cluster=cluster.address, **options)
    assert_same_tables(remote, wcsim.compare("standard", **options))


@posix_only
def test_ctrl_c_keeps_what_the_cluster_played(cluster, here):
    options = ("--games", 10**9, "--out", "a.run", "--format", "json")
    with started("simulate", "--cluster", cluster.address, *options, folder=here) as child:
        wait_until((here / "playing").exists, child)
        done = ctrl_c(child)
    assert (done.returncode, done.stderr.strip()) == (130, "")
    assert printed(done)["meta"]["games"] == load_run(here / "a.run").games


def test_a_run_that_loses_a_worker_midway_is_the_uninterrupted_run(
    cluster, here, watching, small_chunks
):
    def look(done):
        if done == 500:
            cluster.workers[0].kill()

    with watching(look):
        remote = wcsim.simulate(games=4000, cluster=cluster.address, games_csv="remote.csv")
    assert cluster.workers[0].poll() is not None
    assert_same_tables(remote, wcsim.simulate(games=4000, games_csv="local.csv"))
    assert (here / "remote.csv").read_bytes() == (here / "local.csv").read_bytes()


def test_a_cluster_is_refused_without_workers_or_with_other_sources(bare, tmp_path):
    with pytest.raises(ClusterError, match="has no workers"):
        wcsim.simulate(cluster=bare.address)
    rules = copy_package(tmp_path) / "wcsim" / "engine" / "rules" / "war.py"
    rules.write_text(rules.read_text() + "HOUSE_RULE = 1\n")
    bare.add_worker(environment(tmp_path))
    both = rf"has wcsim {wcsim.__version__} .* this computer has wcsim {wcsim.__version__} "
    with pytest.raises(ClusterError, match=f"the worker at tcp://127.0.0.1.* {both}"):
        wcsim.simulate(cluster=bare.address)


def test_a_worker_that_joins_later_checks_its_sources_too():
    with pytest.raises(ClusterError, match="Install the same wcsim"):
        run_on_worker(f"wcsim {wcsim.__version__} (sources 000000000000)", b"")


@pytest.mark.slow
def test_a_failing_cluster_ends_the_run_with_an_error(bare, here):
    (here / "crash.py").write_text("import os\ndef crash(table, me):\n    os._exit(1)\n")
    bare.add_worker()
    with pytest.raises(ClusterError, match="died on the same games"):
        wcsim.simulate(games=1, bots="crash.py:crash", cluster=bare.address)

    bare.add_worker()
    options = ("--games", 10**9, "--out", "a.run", "--cluster", bare.address)
    with started("simulate", *options, folder=here) as child:
        wait_until((here / "playing").exists, child)
        bare.scheduler.kill()
        done = ending_of(child)
    assert done.returncode == 1
    assert "error: lost the" in done.stderr and "Traceback" not in done.stderr
    assert load_run(here / "a.run").is_partial


def test_an_address_where_nothing_answers(monkeypatch):
    monkeypatch.setattr("wcsim.runner.workers.cluster.CONNECT_SECONDS", 0.3)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(WcsimError, match="no Dask scheduler answers"):
            wcsim.simulate(cluster=f"tcp://127.0.0.1:{unused.getsockname()[1]}")


@contextmanager
def other_server(greeting):
    """Its port, and its connections. It keeps them open, as a dashboard does."""
    accepted = []

    def serve():
        with suppress(OSError):
            while True:
                accepted.append(server.accept()[0])
                accepted[-1].sendall(greeting)

    with socket.create_server(("127.0.0.1", 0)) as server:
        threading.Thread(target=serve, daemon=True).start()
        yield server.getsockname()[1], accepted
    for connection in accepted:
        connection.close()


@pytest.mark.parametrize("greeting", [b"", b"HTTP/1.1 400 Bad Request\r\n\r\n", b"SSH-2.0-x\r\n"])
def test_another_kind_of_server_is_given_up_in_time(monkeypatch, caplog, greeting):
    monkeypatch.setattr("wcsim.runner.workers.cluster.CONNECT_SECONDS", 0.5)
    with other_server(greeting) as (port, accepted):
        start = time.monotonic()
        with pytest.raises(ClusterError, match=r"no Dask scheduler answers .* dashboard"):
            Cluster(f"tcp://127.0.0.1:{port}")
        assert accepted and time.monotonic() - start < 5
    assert "Traceback" not in caplog.text


def test_connecting_can_be_cancelled():
    cancel = threading.Event()
    threading.Timer(0.2, cancel.set).start()
    with other_server(b"") as (port, _), pytest.raises(wcsim.Cancelled):
        Cluster(f"tcp://127.0.0.1:{port}", cancel)


@pytest.mark.parametrize(("file", "fault"), [(None, "none"), ("lost.pem", "unusable ones")])
def test_tls_needs_certificates(file, fault):
    import dask

    settings = {f"distributed.comm.tls.{key}": file for key in ("ca-file", "client.cert")}
    with (
        other_server(b"") as (port, _),
        dask.config.set(settings),
        pytest.raises(InputError, match=f"needs certificates, but .* names {fault}"),
    ):
        wcsim.simulate(cluster=f"tls://127.0.0.1:{port}")


@pytest.mark.parametrize("address", ["", "127.0.0.1", "tcp://127.0.0.1:port", "127.0.0.1:99999"])
def test_what_is_no_address_is_refused(address):
    with pytest.raises(InputError, match="looks like tcp://HOST:8786"):
        wcsim.simulate(cluster=address)
