"""Where work runs: on this computer's threads, or on a Dask cluster. Both through joblib."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, closing, suppress
from contextvars import copy_context
from dataclasses import dataclass
from functools import partial
from itertools import islice
from multiprocessing import TimeoutError as WaitEnded
from multiprocessing.pool import ThreadPool
from threading import Event
from typing import Any, Self, TypeVar

from joblib import Parallel, cpu_count, delayed
from threadpoolctl import threadpool_limits

from wcsim.errors import InputError, WcsimError
from wcsim.option_names import option_name
from wcsim.runner.workers.cancelling import LOOK_SECONDS, check_cancel, on_cancel
from wcsim.runner.workers.cluster import Cluster
from wcsim.runner.workers.stopping import StopSignal

Task = TypeVar("Task")
Answer = TypeVar("Answer")

MAX_JOBS = 1024
# Tasks per job that may be drawn before their answers are taken. This bounds the memory.
LEAD = 8


@dataclass(frozen=True)
class _Failure:
    """An error travels as an answer, so that the answers before it still arrive."""

    error: BaseException


class Pool:
    """Once `cancel` is set, entering the pool or waiting for an answer raises Cancelled."""

    def __init__(
        self, jobs: int | None = None, cluster: str | None = None, cancel: Event | None = None
    ) -> None:
        if jobs is not None and not 1 <= jobs <= MAX_JOBS:
            raise InputError.at(option_name("jobs"), f"must be from 1 to {MAX_JOBS}, not {jobs}")
        if jobs is not None and cluster is not None:
            raise InputError.at(
                option_name("jobs"),
                f"cannot go with {option_name('cluster')}, which uses all its workers",
            )
        self.jobs: int = jobs or cpu_count()
        self.cluster, self.cancel = cluster, cancel
        self._connection: Cluster | None = None
        self._unfinished: set[Generator[Any]] = set()
        self._open = ExitStack()

    def __enter__(self) -> Self:
        check_cancel(self.cancel)
        if self.cluster is not None:
            self._connection = Cluster(self.cluster, self.cancel)
            # With one job, joblib would run the work here instead.
            self.jobs = max(self._connection.threads, 2)
            self._open.callback(self._connection.close)
        # After each product of matrices, their threads would spin on the cores that play.
        self._open.enter_context(threadpool_limits(1, "blas"))
        return self

    def __exit__(self, *_: object) -> None:
        with self._open as stack:
            for answers in self._unfinished:
                stack.callback(answers.close)

    def map(self, work: Callable[[Task], Answer], tasks: Iterable[Task]) -> Generator[Answer]:
        """The answers in the order of the tasks, which are drawn only shortly before they run.

        Closing this, cancelling, or leaving the pool sets the work's `current_stop`.
        """
        check_cancel(self.cancel)
        if self._connection is not None:
            answers = self._in_parallel(partial(_attempt, work), iter(tasks))
        else:
            answers = self._on_threads(work, iter(tasks))
        self._unfinished.add(answers)
        try:
            for answer in answers:
                if isinstance(answer, _Failure):
                    raise answer.error
                yield answer
                check_cancel(self.cancel)
        finally:
            self._unfinished.discard(answers)
            answers.close()

    def _on_threads(self, work: Callable[[Task], Any], tasks: Iterator[Task]) -> Generator[Any]:
        stop, context = StopSignal(), copy_context()

        def stoppable(task: Task) -> Any:
            with stop.working():
                return None if stop.is_set else _attempt(work, task)

        def in_context(task: Task) -> Any:
            """The caller's, so that messages name options as its front end does."""
            return context.copy().run(stoppable, task)

        try:
            yield from (self._in_parallel if self.jobs > 1 else self._one_by_one)(in_context, tasks)
        finally:
            stop.set()

    def _in_parallel(self, work: Callable[[Task], Any], tasks: Iterator[Task]) -> Generator[Any]:
        """joblib would run ahead without limit, so a call ends whenever too many answers wait."""
        waiting: deque[None] = deque()

        def calls(first: Task) -> Iterator[Any]:
            waiting.append(None)
            yield delayed(work)(first)
            for task in tasks:
                waiting.append(None)
                yield delayed(work)(task)
                if len(waiting) >= LEAD * self.jobs:
                    return

        backend = self._connection.backend() if self._connection else "threading"
        parallel = Parallel(self.jobs, backend, return_as="generator", batch_size=1)
        # A timeout is the one way to end joblib's wait from outside.
        with parallel, on_cancel(self.cancel, lambda: setattr(parallel, "timeout", 0)):
            while following := list(islice(tasks, 1)):
                answers = parallel(calls(following[0]))
                try:
                    for answer in answers:
                        waiting.pop()
                        yield answer
                except WaitEnded:
                    check_cancel(self.cancel)
                    raise
                finally:
                    _close(answers)
                if waiting:
                    raise WcsimError(f"the answers to {len(waiting)} tasks were lost")

    def _one_by_one(self, work: Callable[[Task], Any], tasks: Iterator[Task]) -> Generator[Any]:
        """Not on the main thread, as joblib would: machine code there would hold back Ctrl-C."""
        with closing(ThreadPool(1)) as thread:
            for task in tasks:
                answer = thread.apply_async(work, (task,))
                while not answer.ready():
                    check_cancel(self.cancel)
                    # Windows delivers Ctrl-C only between waits.
                    answer.wait(LOOK_SECONDS)
                yield answer.get()


def _close(answers: Generator[Any]) -> None:
    """joblib would warn of the tasks that it drops, unless they end in an error."""
    with suppress(InterruptedError):
        answers.throw(InterruptedError())


def _attempt(work: Callable[[Task], Answer], task: Task) -> Answer | _Failure:
    try:
        return work(task)
    except BaseException as error:
        return _Failure(error)
