"""A connection to a Dask scheduler, and the joblib backend that plays on its workers."""

import asyncio
import logging
import pickle
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from functools import cache
from typing import Any

from joblib import ParallelBackendBase

from wcsim.errors import InputError, WcsimError
from wcsim.native.cache import digest_of
from wcsim.option_names import option_name
from wcsim.version import __version__

log = logging.getLogger("wcsim")

CONNECT_SECONDS = 10
_WATCH_SECONDS = 2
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
    def __init__(self, address: str) -> None:
        self.address = address
        self._client = _connect(address)
        try:
            self.threads: int = sum(self._client.nthreads().values())
            if self.threads == 0:
                raise ClusterError(f"the scheduler at {address} has no workers")
            self._check_workers()
        except BaseException:
            self._client.close()
            raise
        self._watch = self._start(self._watch_workers())

    def close(self) -> None:
        self._watch.cancel()
        # Dask logs a traceback when it is closed while it looks for a lost scheduler.
        dask_log = logging.getLogger("distributed.client")
        was_disabled, dask_log.disabled = dask_log.disabled, True
        try:
            self._client.close()
        finally:
            dask_log.disabled = was_disabled

    def backend(self) -> "_Backend":
        return _Backend(lambda call: self._start(self._run(pickle.dumps(call))))

    def _start(self, coroutine: Any) -> Future[Any]:
        return asyncio.run_coroutine_threadsafe(coroutine, self._client.loop.asyncio_loop)

    def _check_workers(self) -> None:
        for worker, found in self._client.run(edition, on_error="return").items():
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


def _connect(address: str) -> Any:
    try:
        from distributed import Client
        from distributed.comm.addressing import get_address_host_port
    except ImportError:
        cause = "needs Dask; install wcsim with its extra, as wcsim[cluster]"
        raise InputError.at(option_name("cluster"), cause) from None
    try:
        # A client that is given a bad address hangs when it is closed.
        host, port = get_address_host_port(address)
    except (ValueError, NotImplementedError):
        host, port = "", 0
    if not host or not 0 < port < 2**16:
        cause = f"'{address}' is no scheduler's address, which looks like tcp://HOST:8786"
        raise InputError.at(option_name("cluster"), cause)
    try:
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except OSError:
        raise ClusterError(f"no Dask scheduler answers at {address}") from None
