import json
import re

import pandas as pd
import pytest

from tests.engine.house_rules import HOUSE_SETTINGS, OWN_RULES
from tests.engine.lineups import ALL_KINDS, BALANCED
from tests.playing import tell
from wcsim.bots.catalogue import find_bot
from wcsim.engine.state.choices import NOBODY
from wcsim.engine.state.events import MAX_EVENTS, Event
from wcsim.errors import InputError
from wcsim.native.unit import Mode
from wcsim.runner.match import Match
from wcsim.runner.one_game import replay as replay_module
from wcsim.runner.one_game.replay import replay_game
from wcsim.runner.simulator import BotError, Simulator
from wcsim.scenario.files.load import load_scenario

FAULTY = """
from wcsim.plugin import Topic

def illegal(table, me):
    return 99 if table.question.topic == Topic.PLACEMENT and table.round > 2 else None

def raising(table, me):
    return 1 // 0 if table.question.topic == Topic.PLACEMENT and table.round > 2 else None
"""


@pytest.fixture(scope="module")
def match():
    return Match(scenario=load_scenario("advanced", ["rules.craps=true"]), bots=ALL_KINDS, seed=7)


def test_a_replay_is_the_game_of_that_number_in_a_batch(match):
    for outcome in Simulator(match).play(range(1, 31))[[0, 6, 29]]:
        replay = replay_game(match, int(outcome["number"]))
        for name in ("number", "ending", "rounds", "turns", "wars"):
            assert getattr(replay.outcome, name) == outcome[name]
        assert replay.outcome.portfolio[:] == outcome["portfolio"].tolist()
        events = [each.event for turn in replay.turns for each in turn.happenings]
        assert events.count(Event.WAR) == outcome["wars"]
        assert len(replay.turns) - events.count(Event.MISS_TURN) == outcome["turns"]
        assert (replay.turns[-1].round, replay.error) == (outcome["rounds"], None)


def test_compiled_and_interpreted_tell_the_same_story(match):
    assert replay_game(match, 2).turns == replay_game(match.but(mode=Mode.INTERPRETED), 2).turns


def test_the_bots_are_named_by_their_seats_in_that_game(match):
    assert replay_game(match, 2).bots == [ALL_KINDS[-1], *ALL_KINDS[:-1]]


@pytest.mark.parametrize("number", [0, -1, 10**10 + 1])
def test_games_count_from_1(match, number):
    with pytest.raises(InputError, match=r"^game: "):
        replay_game(match, number)


@pytest.mark.parametrize(
    ("function", "cause"), [("illegal", "illegal answer 99"), ("raising", "ZeroDivisionError")]
)
def test_the_story_goes_up_to_a_bots_fault_and_no_further(match, tmp_path, function, cause):
    (tmp_path / "faulty.py").write_text(FAULTY)
    bot = find_bot(f"{tmp_path / 'faulty.py'}:{function}")
    result, error = tell(match.but(bots=(bot, bot)), 1)
    sound, _ = tell(match.but(bots=(BALANCED, BALANCED)), 1)
    events = result["events"]
    assert isinstance(error, BotError) and cause in str(error)
    assert events["event"].iloc[-1] == "fault" and "PLACEMENT" in events["text"].iloc[-1]
    told = events.query("round > 0")["text"].tolist()[:-1]
    assert len(told) > 10
    assert told == sound["events"].query("round > 0")["text"].tolist()[: len(told)]


def test_a_log_overflow_is_stated(match, monkeypatch):
    whole = replay_game(match, 1)
    assert max(len(turn.happenings) for turn in whole.turns) < MAX_EVENTS
    monkeypatch.setattr(replay_module, "MAX_EVENTS", 8)
    monkeypatch.setattr("wcsim.engine.measuring.recording.MAX_EVENTS", 8)
    result, _ = tell(match.but(mode=Mode.INTERPRETED), 1)
    lost = [len(turn.happenings) - 8 for turn in whole.turns if len(turn.happenings) > 8]
    stated = result["events"].query("event == 'overflow'")["text"]
    assert [int(text.split()[0]) for text in stated] == lost != []
    assert f"{sum(lost):,} events are not told" in result.notes[-1]


def test_the_result_has_the_events_as_lines_and_says_how_it_was_made(match):
    result, error = tell(match, 5)
    events, meta = result["events"], json.loads(json.dumps(result.meta))
    assert list(events)[:8] == ["round", "seat", "bot", "event", "field", "text", "cash", "army"]
    assert (events.attrs["lines"], events["event"].iloc[-1], error) == ("text", "win", None)
    assert meta.items() >= (match.meta | {"game": 5, "games": 1}).items()
    assert meta["turns"] == Simulator(match).play(range(5, 6))["turns"][0]
    assert meta["seconds"] > 0 and meta["version"]
    assert result.notes == match.scenario.notes


def test_the_purchases_told_name_the_boards_prices(match):
    bought = tell(match, 3)[0]["events"].query("event == 'buy'")
    prices = {field.name: field.price for field in match.scenario.properties}
    assert len(bought) > 5
    for row in bought.itertuples():
        deed = f"Seat {row.seat} buys {row.field} for {prices[row.field]:,}b."
        assert row.text.strip() == f"{deed} [{row.cash:,}b, army {row.army}]"


def test_every_event_is_told_as_a_sentence(match):
    scarce = load_scenario("advanced", ["rules.craps=true", "start.general_cards=8"])
    games = [(match.but(scenario=scarce), number) for number in range(1, 31)]
    everything = [*HOUSE_SETTINGS, *OWN_RULES]
    by_rule = [*everything, "house.end_after_out=0", "house_rules.add=goes out | end the game"]
    taxes = [f"fields.{position}.effect=+100b; -10% cash" for position in (3, 17, 23, 33)]
    no_bids = ["house.auction=yes", "start.cash=0", "house.time_limit_minutes=30", *taxes]
    for number, overrides in enumerate([everything, by_rule, no_bids] * 2, 1):
        ruled = load_scenario("standard", overrides, lambda problem: None)
        games.append((match.but(scenario=ruled), number))
    plain = ["setup | twice the fees; twice your fees; twice the fees of Paris", "conquers | wins"]
    ruled = load_scenario("standard", [f"house_rules.add={each}" for each in plain])
    games.append((match.but(scenario=ruled), 1))
    told = set()
    for played, number in games:
        events = tell(played, number)[0]["events"]
        told |= set(events["event"])
        for seat, text in zip(events["seat"], events["text"], strict=True):
            subject = r"(Round \d+\.|[A-Z]\w*)" if seat is pd.NA else f"Seat {seat}"
            assert re.fullmatch(rf" *{subject} [^{{}}]+\.( \[.+\])?", text)
    assert {event.word for event in Event} - told == {"fault"}


def test_each_field_is_told_with_its_owner_after_the_event(match):
    happenings = [each for turn in replay_game(match, 4).turns for each in turn.happenings]
    gained = [
        each for each in happenings if each.event in (Event.BUY, Event.CONQUER, Event.INHERIT)
    ]
    assert gained and all(each.owner == each.seat for each in gained)
    assert {each.owner for each in happenings if each.event is Event.BACK_ON_SALE} == {NOBODY}
