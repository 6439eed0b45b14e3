"""Where work runs: on this computer's threads, or on a Dask cluster. Both through joblib."""

import warnings
from collections.abc import Callable, Generator, Iterable
from contextlib import ExitStack
from typing import Any, Self, TypeVar

from joblib import Parallel, cpu_count, delayed, parallel_config

from wcsim.errors import InputError, WcsimError

Task = TypeVar("Task")
Answer = TypeVar("Answer")

MAX_JOBS = 1024
_CONNECT_SECONDS = 10


class Pool:
    def __init__(self, jobs: int | None = None, cluster: str | None = None) -> None:
        if jobs is not None and not 1 <= jobs <= MAX_JOBS:
            raise InputError.at("--jobs", f"must be from 1 to {MAX_JOBS}, not {jobs}")
        if jobs is not None and cluster is not None:
            raise InputError.at("--jobs", "cannot go with --cluster, which uses all its workers")
        self.jobs: int = jobs or cpu_count()
        self.cluster = cluster
        self._client: Any = None
        self._open = ExitStack()

    def __enter__(self) -> Self:
        if self.cluster is not None:
            self._client = self._open.enter_context(_connect(self.cluster))
            threads = sum(self._client.nthreads().values())
            if threads == 0:
                self._open.close()
                raise WcsimError(f"the scheduler at {self.cluster} has no workers")
            # With one job, joblib would run the work here instead.
            self.jobs = max(threads, 2)
        return self

    def __exit__(self, *_: object) -> None:
        self._open.close()

    def map(self, work: Callable[[Task], Answer], tasks: Iterable[Task]) -> Generator[Answer]:
        """The answers in the order of the tasks, which are drawn only shortly before they run."""
        on_cluster = {"backend": "dask", "client": self._client}
        with parallel_config(**(on_cluster if self._client else {"backend": "threading"})):
            parallel = Parallel(self.jobs, return_as="generator", batch_size=1)
        answers = parallel(delayed(work)(task) for task in tasks)
        try:
            for answer in answers:  # noqa: UP028 - closing must happen below, without its warning
                yield answer
        finally:
            with warnings.catch_warnings(action="ignore"):
                answers.close()


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        cause = "needs Dask; install wcsim with its extra, as wcsim[cluster]"
        raise InputError.at("--cluster", cause) from None
    try:
        return Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except ValueError as error:
        raise InputError.at("--cluster", f"'{address}' is no scheduler address: {error}") from None
    except OSError:
        raise WcsimError(f"no Dask scheduler answers at {address}") from None
