"""A Python bot that goes wrong stops the run, and says what, where, and how to see it again."""

import os
import shlex
import signal

import pytest

import wcsim
from tests.bots.playing import BODY_LINE, match_of, outcomes, run_wcsim, write_bot
from wcsim.bots.spec import Bot
from wcsim.cli.main import app
from wcsim.engine.state.choices import Mechanic
from wcsim.engine.state.tally import TRIAL_PRICES
from wcsim.errors import InputError
from wcsim.runner.simulator import BotError, Simulator

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
BOTH = pytest.mark.parametrize("function", ["plain", "fast"])
PLACE = f"my bot.py, line {BODY_LINE}"
LATE_FAULT = "if question.topic == Topic.WAR and table.round > 6 and {}:\n    return 7"


def failure(play, *arguments, **options):
    with pytest.raises((BotError, InputError)) as caught:
        play(*arguments, **options)
    return str(caught.value)


def replayed(message):
    """The error of the message's last line, run as printed."""
    program, *words = shlex.split(message.splitlines()[-1], posix=os.name != "nt")
    assert (program, words[0]) == ("wcsim", "replay")
    with pytest.raises(BotError) as caught:
        app([word.strip('"') for word in words], standalone_mode=False)
    return str(caught.value)


@BOTH
@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("table.players[0].csah", "Player has no field 'csah'; did you mean 'cash'?"),
        ("Topic.BYU", "there is no Topic.BYU; did you mean 'BUY'?"),
        ("nothing", "name 'nothing' is not defined"),
        ("me.address", "Mind has no field 'address'"),
        ("table.round = 9", "change only the items of me.memory"),
        ("table.players[0].stoxx[0] += 1", "change only the items of me.memory"),
        ("me.hand[0][1] = 1", "change only the items of me.memory"),
        ("table.players[NOBODY]", "players[-1] does not exist"),
        ("table.players[4]", "players[4] does not exist: its indices are 0 to 3"),
        ("table.board[table.size]", "does not exist"),
        ("table.players[0].properties[0]", "properties[0] does not exist: it is empty"),
        ("me.memory[64] = 1", "memory[64] does not exist"),
        ("table.board['Moscow']", "an index must be a whole number"),
        # Beyond the legal answers lie those of earlier questions, with other players' cards.
        ("option(table, question.count)", "does not exist"),
        ("below(me.stream, 0)", "below needs a whole number from 1"),
        ("happens(me.stream, 25)", "a chance from 0 to 1"),
        ("1 // (table.round - 1)", "ZeroDivisionError"),
    ],
)
@pytest.mark.slow
def test_a_mistake_names_its_line_and_cause(tmp_path, function, body, cause):
    message = failure(outcomes, f"{write_bot(tmp_path, body)}:{function}")
    assert PLACE in message and cause in message and f"bot '{function}'" in message


@BOTH
@pytest.mark.parametrize("body", ["return 0.0", "return 'yes'", "return table.players[0]"])
def test_an_answer_must_be_a_whole_number(tmp_path, function, body):
    message = failure(outcomes, f"{write_bot(tmp_path, body)}:{function}")
    assert "not a whole number, True, False or None" in message


@BOTH
def test_a_list_is_never_quietly_unequal_to_a_number(tmp_path, function):
    path = write_bot(tmp_path, "return table.players[0].cards == 0")
    assert PLACE in failure(outcomes, f"{path}:{function}")


def test_what_cannot_be_compiled_is_refused_at_the_helpers_line(tmp_path):
    path = write_bot(tmp_path, "worth(1)", "WORTH = {1: 2}\ndef worth(x):\n    return WORTH[x]")
    assert outcomes(f"{path}:plain") == outcomes("balanced")
    with pytest.raises(InputError, match=r"line 8: bot 'fast' cannot be compiled: .*'WORTH'"):
        outcomes(f"{path}:fast")


@BOTH
@pytest.mark.parametrize(
    "helpers",
    [
        "def down(n): return 0 if n < 0 else down(n + 1)",
        "def down(n): return 0 if n < 0 else up(n) + up(n + 1)\ndef up(n): return down(n + 1)",
    ],
)
def test_endless_recursion_names_the_bot(tmp_path, function, helpers):
    path = write_bot(tmp_path, "return down(table.round)", helpers)
    message = failure(outcomes, f"{path}:{function}")
    assert f"bot '{function}'" in message and "RecursionError" in message
    assert "my bot.py, line " in message


def test_compiled_recursion_may_go_deeper_than_pythons(tmp_path):
    helpers = "def count(n): return 0 if n == 0 else count(n - 1) + 1"
    path = write_bot(tmp_path, "if count(3000 + me.seat) != 3000 + me.seat: return -7", helpers)
    assert outcomes(f"{path}:fast", games=1) == outcomes("balanced", games=1)


def test_ctrl_c_inside_a_bot_is_an_interruption(tmp_path):
    with pytest.raises(KeyboardInterrupt):
        outcomes(f"{write_bot(tmp_path, 'raise KeyboardInterrupt')}:plain")


@pytest.mark.skipif(os.name == "nt", reason="needs a timer signal")
def test_ctrl_c_between_two_questions_is_never_lost(tmp_path, monkeypatch):
    """A timer stands in for the key: it strikes while the engine runs, not only the bot."""
    match = match_of(f"{write_bot(tmp_path, 'pass')}:plain")
    monkeypatch.setattr(signal, "SIGINT", signal.SIGVTALRM)
    before = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    try:
        for _ in range(30):
            simulator = Simulator(match)
            with pytest.raises(KeyboardInterrupt):
                signal.setitimer(signal.ITIMER_VIRTUAL, 0.01)
                simulator.play(range(1, 2000))
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)


@BOTH
def test_the_printed_command_fails_in_the_same_way(tmp_path, monkeypatch, function):
    monkeypatch.chdir(tmp_path)
    folder = tmp_path / "Jörgs Bots (neu)"
    folder.mkdir()
    write_bot(folder, LATE_FAULT.format("table.players[me.seat].cash % 70 == 0"))
    bots = f"trader,{folder.name}/my bot.py:{function},random"
    done = run_wcsim(tmp_path, "simulate", "--bots", bots, "--seed", "5", "--set", "start.cash=90%")
    message = done.stderr[done.stderr.index("error: ") :].removeprefix("error: ").strip()
    assert (done.returncode, done.stdout) == (1, "") and "Traceback" not in done.stderr
    assert message.startswith(f"bot '{function}', asked WAR in seat ")
    assert "gave the illegal answer 7\n  legal answers: NO, YES" in message
    assert replayed(message) == message


@pytest.mark.parametrize(
    ("study", "options", "condition"),
    [
        ("tournament", {}, "True"),
        ("mechanics", {"jobs": 1}, "True"),
        ("compare", {"set": ["start.cash=1230"]}, "table.start.cash == 1230"),
        ("sweep", {"vary": "start.cash=1110,1230"}, "table.start.cash == 1230"),
        ("sweep", {"vary": "cities.all.fees=200%,300%"}, "True"),
        ("sweep", {"vary": "cities.all.price=10b,20b"}, "table.board[question.field].price == 20"),
    ],
)
def test_a_studys_changed_match_is_reproduced_too(tmp_path, study, options, condition):
    bots = f"warlord,{write_bot(tmp_path, LATE_FAULT.format(condition))}:plain"
    message = failure(getattr(wcsim, study), bots=bots, games=12, **options)
    assert replayed(message) == message


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda match: {"forbidden": (Mechanic.TRADING,)}, "forbidden 'plain' to use trading"),
        (lambda match: {"trials": {1: (100,) * TRIAL_PRICES}}, "prices at random"),
        (lambda match: {"bots": (Bot(name="trained"), *match.bots[1:])}, "its bots differ"),
        (lambda match: {"source": ("moved.xlsx",)}, "its scenario differs"),
        (
            lambda match: {
                "scenario": match.scenario.model_copy(update={"news": match.scenario.news[::-1]})
            },
            "its scenario differs",
        ),
    ],
)
def test_no_command_is_better_than_a_wrong_one(tmp_path, change, reason):
    match = match_of(f"{write_bot(tmp_path, LATE_FAULT.format('True'))}:plain")
    message = failure(Simulator(match.but(**change(match))).play, range(1, 20))
    assert "legal answers: NO, YES" in message
    assert reason in message and "wcsim replay" not in message


def test_a_fault_that_depends_on_earlier_games_gets_no_command(tmp_path):
    body = "SEEN.append(table.round)\nassert SEEN[-1] >= SEEN[-2]"
    message = failure(outcomes, f"{write_bot(tmp_path, body, 'SEEN = [0]')}:plain")
    assert "game 2" in message and "went differently" in message and "wcsim replay" not in message
