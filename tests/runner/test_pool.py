import itertools
import threading
import time

import pytest

from tests.runner.program import PATIENCE, wait_until
from wcsim.errors import InputError
from wcsim.runner.workers.pool import LEAD, Pool
from wcsim.runner.workers.stopping import current_stop

each_jobs = pytest.mark.parametrize("jobs", [1, 2, 5])


@each_jobs
def test_answers_come_in_the_order_of_the_tasks(jobs):
    def square(number):
        time.sleep(0.02 * (number % 50 == 0))
        return number * number

    assert list(Pool(jobs).map(square, range(200))) == [n * n for n in range(200)]


@each_jobs
def test_a_slow_reader_lets_no_answers_pile_up(jobs):
    tasks = itertools.count()
    answers = Pool(jobs).map(str, tasks)
    assert next(answers) == "0"
    time.sleep(0.2)
    answers.close()
    assert next(tasks) <= LEAD * jobs + 1


@each_jobs
def test_the_earliest_error_is_raised_after_the_answers_before_it(jobs):
    def work(number):
        time.sleep(0.05 * (number <= 3))
        if number >= 3:
            raise ValueError(number)
        return number

    answers = Pool(jobs).map(work, range(20))
    assert list(itertools.islice(answers, 3)) == [0, 1, 2]
    with pytest.raises(ValueError, match=r"^3$"):
        next(answers)


@each_jobs
def test_no_work_runs_on_the_main_thread(jobs):
    threads = set(Pool(jobs).map(lambda _: threading.current_thread(), range(30)))
    assert threading.main_thread() not in threads
    assert len(threads) <= jobs


def test_leaving_the_pool_halts_work_whose_answers_nobody_took():
    begun, halted = threading.Event(), threading.Event()

    def work(number):
        if number == 1:
            with current_stop().halting(halted.set):
                begun.set()
                halted.wait(PATIENCE)

    with Pool(2) as pool:
        answers = pool.map(work, range(2))
        next(answers)
        wait_until(begun.is_set)
        assert not halted.is_set()
    assert halted.is_set()


@pytest.mark.parametrize(("jobs", "cluster"), [(0, None), (-1, None), (2000, None), (2, "any")])
def test_impossible_jobs_are_refused(jobs, cluster):
    with pytest.raises(InputError, match=r"^jobs: "):
        Pool(jobs, cluster)
