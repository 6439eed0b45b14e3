"""A plug-in that never answers is named when its games are stopped."""

import threading
import time
from pathlib import Path

import pytest

import wcsim
from tests.bots.playing import BODY_LINE, match_of, write_bot
from wcsim.runner.simulator import Simulator
from wcsim.runner.workers.stopping import StoppableThreads

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
LOOP = "while table.round == 2 and question.topic == Topic.BUY: me.memory[0] = started()"


@pytest.mark.parametrize("play", [wcsim.simulate, wcsim.replay])
def test_a_looping_bot_is_named_and_blocks_no_later_call(here, caplog, monkeypatch, play):
    cancel = threading.Event()
    monkeypatch.setattr(wcsim, "started", lambda: cancel.set() or 0, raising=False)
    path = write_bot(Path(), LOOP, f"from wcsim import started  # {play.__name__}")
    with pytest.raises(wcsim.Cancelled):
        play(bots=f"warlord,{path}:plain,{path}:plain,trader", cancel=cancel)
    (warning,) = (text for text in caplog.messages if "endless loop" in text)
    assert "bot 'plain', asked BUY in seat " in warning
    assert warning.endswith(f"at my bot.py, line {BODY_LINE}")
    limit = threading.Event()
    timer = threading.Timer(60, limit.set)
    timer.start()
    write_bot(Path(), "pass")
    assert wcsim.simulate(games=1, bots=f"{path}:plain", cancel=limit).meta["games"] == 1
    timer.cancel()


def test_a_compiled_one_is_named_too_and_holds_up_no_practice(here, caplog):
    # The print keeps the compiler from taking the test of the round out of the loop.
    body = "while table.round == 2 and me.memory[1] == 0:\n    me.memory[0] = 1\n    print()"
    simulator = Simulator(match_of(f"{write_bot(Path(), body)}:fast"))
    minds = simulator.game.minds
    with StoppableThreads(1) as threads:
        played = threads.submit(simulator.play, range(1, 2))
        while not any(mind.memory[0] for mind in minds) and not played.done():
            time.sleep(0.01)
    for mind in minds:
        mind.memory[1] = 1
    played.result(60)
    assert "bot 'fast', asked " in caplog.text and "round 2 of game 1" in caplog.text


def test_a_loop_outside_the_function_is_named_with_its_line(here, caplog):
    Path("slow.py").write_text("size = 3\nraise KeyboardInterrupt\n")
    with pytest.raises(KeyboardInterrupt):
        wcsim.simulate(bots="slow.py:bot")
    assert "bot 'bot' was still loading, at slow.py, line 2" in caplog.text
