import gc
import os
import signal
from concurrent.futures import ThreadPoolExecutor

# A shell starts background jobs with Ctrl-C ignored, and the tests that send it would never end.
signal.signal(signal.SIGINT, signal.default_int_handler)

# Most tests need a learned bot, not a strong one. Those that do say so.
os.environ["WCSIM_LEARNING"] = "0.01"
# A test that plays twice means to. Those of the kept games turn them on.
os.environ["WCSIM_GAMES_MB"] = "0"


def pytest_collection_finish():
    """Every full garbage collection would else walk all the libraries and tests again."""
    gc.freeze()
    gc.set_threshold(20_000)


def pytest_sessionstart(session):
    """Before parallel workers start, or each of them would compile the same code."""
    if not session.config.getoption("numprocesses", None):
        return
    from wcsim.bots.binding import BOTS, CHANCES, FAMILY, LEARNER, LOOKAHEAD, PRACTICE
    from wcsim.engine.setup import ENGINE
    from wcsim.native.unit import Mode

    work = [(unit, Mode.CHECKED) for unit in (ENGINE, BOTS)]
    work += [
        (x, Mode.COMPILED) for x in (LOOKAHEAD, ENGINE, LEARNER, BOTS, FAMILY, PRACTICE, CHANCES)
    ]
    with ThreadPoolExecutor(os.cpu_count()) as threads:
        list(threads.map(lambda each: each[0]._object_code(each[1]), work))
