"""A connection to a Dask scheduler, and the joblib backend that plays on its workers."""

import asyncio
import logging
import pickle
import threading
import time
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, wait
from contextlib import suppress
from functools import cache
from typing import Any

from joblib import ParallelBackendBase

from wcsim.errors import InputError, WcsimError
from wcsim.native.cache import digest_of
from wcsim.option_names import option_name
from wcsim.runner.workers.cancelling import LOOK_SECONDS, check_cancel
from wcsim.version import __version__

log = logging.getLogger("wcsim")

CONNECT_SECONDS = 10
_CLOSE_SECONDS = 1
_WATCH_SECONDS = 2
_ENCRYPTED = ("tls://", "wss://")
# Everything that a worker runs.
_PLAYING = ("bots", "engine", "globe_chess", "native", "odds", "plugin", "runner", "scenario")
_ADVICE = "Install the same wcsim on the scheduler and on every worker, and restart them."


class ClusterError(WcsimError):
    """The cluster failed, whatever was being played on it."""


@cache
def edition() -> str:
    """The version alone does not tell two states of the sources apart."""
    sources = digest_of(f"{package}/**/*.py" for package in _PLAYING)
    return f"wcsim {__version__} (sources {sources[:12]})"


def run_on_worker(expected: str, call: bytes) -> Any:
    """Checked with every task, because a worker may join at any time."""
    if edition() != expected:
        raise ClusterError(f"a worker has {edition()}, but this computer has {expected}. {_ADVICE}")
    return pickle.loads(call)()


class Cluster:
    """Dask's client runs on a loop of ours, since only there can any of its waits be ended."""

    def __init__(self, address: str, cancel: threading.Event | None = None) -> None:
        _check_address(address)
        self.address = address
        self._client: Any = None
        self._loop = asyncio.SelectorEventLoop()
        self._closing = asyncio.Event()
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()
        deadline = time.monotonic() + CONNECT_SECONDS
        try:
            connected = self._start(self._connect())
            if not _ends_by(deadline, connected, cancel):
                raise self._no_answer()
            self.threads: int = connected.result()
            if self.threads == 0:
                raise ClusterError(f"the scheduler at {address} has no workers")
            # A worker that is too slow for this is checked with its first task.
            if _ends_by(deadline, checked := self._start(self._check_workers()), cancel):
                checked.result()
        except BaseException:
            self.close()
            raise
        self._start(self._watch_workers())

    def close(self) -> None:
        # Dask logs a traceback when it is closed while it looks for a lost scheduler.
        dask_log = logging.getLogger("distributed.client")
        was_disabled, dask_log.disabled = dask_log.disabled, True
        try:
            self._loop.call_soon_threadsafe(self._closing.set)
            self._thread.join(2 * _CLOSE_SECONDS)
        finally:
            dask_log.disabled = was_disabled

    def backend(self) -> "_Backend":
        return _Backend(lambda call: self._start(self._run(pickle.dumps(call))))

    def _start(self, coroutine: Any) -> Future[Any]:
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop)

    def _serve(self) -> None:
        """Leaving the runner cancels whatever still waits."""
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._closing.wait())
            runner.run(self._disconnect())

    async def _connect(self) -> int:
        """Returns the workers' threads."""
        from distributed import Client

        try:
            self._client = Client(  # type: ignore[no-untyped-call]
                self.address, timeout=CONNECT_SECONDS, set_as_default=False, asynchronous=True
            )
            await self._client
            return sum((await self._client.nthreads()).values())
        except ImportError as error:
            raise ClusterError(f"the cluster cannot play ({error}). {_ADVICE}") from error
        except Exception as error:
            # Another kind of server's answer fails in any way, even as a MemoryError.
            raise self._no_answer() from error

    async def _disconnect(self) -> None:
        if self._client is not None:
            with suppress(Exception):
                await asyncio.wait_for(self._client.close(), _CLOSE_SECONDS)
            # Or it would try again when it is collected.
            self._client.status = "closed"

    def _no_answer(self) -> ClusterError:
        tls = ", and that it accepts your certificate" * self.address.startswith(_ENCRYPTED)
        return ClusterError(
            f"no Dask scheduler answers at {self.address}. Check that this is the scheduler's port "
            f"(usually 8786), not its dashboard's (8787){tls}"
        )

    async def _check_workers(self) -> None:
        try:
            editions = await self._client.run(edition, on_error="return")
        except OSError as error:
            raise ClusterError(f"lost the scheduler at {self.address}") from error
        for worker, found in editions.items():
            # One that has just gone is no obstacle.
            if found != edition() and not isinstance(found, OSError):
                has = found if isinstance(found, str) else f"no usable wcsim ({found})"
                raise ClusterError(
                    f"the worker at {worker} has {has}, but this computer has {edition()}. "
                    + _ADVICE
                )

    async def _run(self, call: bytes) -> Any:
        from distributed import KilledWorker

        try:
            return await self._client.submit(run_on_worker, edition(), call, pure=False)
        except ClusterError:
            raise
        except KilledWorker as error:
            raise ClusterError(
                f"{error.allowed_failures + 1} of the cluster's workers died on the same games; "
                "their logs may say why"
            ) from error
        except Exception as error:
            if self._client.status != "running" or isinstance(error, CancelledError | OSError):
                raise ClusterError(f"lost the scheduler at {self.address}") from error
            raise ClusterError(f"the cluster cannot play ({error!r}). {_ADVICE}") from error

    async def _watch_workers(self) -> None:
        """Dask waits for new workers without a word."""
        had_some = True
        with suppress(Exception):
            while True:
                await asyncio.sleep(_WATCH_SECONDS)
                has_some = bool(await self._client.nthreads(asynchronous=True))
                if had_some and not has_some:
                    log.warning("The cluster has no workers left. Start one, or press Ctrl-C.")
                had_some = has_some


class _Backend(ParallelBackendBase):  # type: ignore[misc]
    """joblib's own Dask backend waits for ever on a task that the scheduler has given up."""

    supports_retrieve_callback = True

    def __init__(self, start: Callable[[Any], Future[Any]]) -> None:
        super().__init__(nesting_level=0)
        self._start = start
        self._running: set[Future[Any]] = set()

    def effective_n_jobs(self, n_jobs: int) -> int:
        return n_jobs

    def submit(self, func: Any, callback: Callable[[Future[Any]], None]) -> Future[Any]:
        future = self._start(func)
        self._running.add(future)
        future.add_done_callback(self._running.discard)
        future.add_done_callback(callback)
        return future

    def retrieve_result_callback(self, future: Future[Any]) -> Any:
        if future.cancelled():
            raise ClusterError("lost the cluster's scheduler")
        return future.result()

    def abort_everything(self, ensure_ready: bool = True) -> None:
        for future in self._running.copy():
            future.cancel()


def _check_address(address: str) -> None:
    try:
        from distributed.comm.addressing import get_address_host_port
    except ImportError:
        cause = "needs Dask; install wcsim with its extra, as wcsim[cluster]"
        raise InputError.at(option_name("cluster"), cause) from None
    try:
        host, port = get_address_host_port(address)
    except (ValueError, NotImplementedError, ImportError):
        host, port = "", 0
    if not host or not 0 < port < 2**16:
        cause = f"'{address}' is no scheduler's address, which looks like tcp://HOST:8786"
        raise InputError.at(option_name("cluster"), cause)
    if address.startswith(_ENCRYPTED):
        _check_certificates(address)


def _check_certificates(address: str) -> None:
    from distributed import Security

    try:
        if Security().get_connection_args("client")["ssl_context"] is not None:  # type: ignore[no-untyped-call]
            return
        fault = "names none"
    except (OSError, ValueError) as error:
        fault = f"names unusable ones ({error})"
    cause = (
        f"{address} needs certificates, but Dask's configuration {fault}. Set ca-file, client.cert "
        "and client.key under distributed.comm.tls, or use tcp:// on a trusted network"
    )
    raise InputError.at(option_name("cluster"), cause)


def _ends_by(deadline: float, future: Future[Any], cancel: threading.Event | None) -> bool:
    while not future.done() and time.monotonic() < deadline:
        check_cancel(cancel)
        wait([future], LOOK_SECONDS)
    return future.done()
