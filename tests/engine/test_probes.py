"""What the engine notes and tries for `explain`."""

import pytest

from tests.playing import match
from wcsim.bots.spec import LEARNED
from wcsim.engine.state.choices import Mechanic
from wcsim.engine.state.probes import (
    FIRST_FIELD,
    FIRST_RULE,
    FIRST_SITUATION,
    Choice,
    Group,
    Phase,
    Placing,
    Probe,
)
from wcsim.engine.state.tally import CERTAIN, TRIAL_PRICES, Flow
from wcsim.native.records import as_record
from wcsim.native.unit import Mode
from wcsim.runner.match import Habit
from wcsim.runner.simulator import Simulator

NO_NEWS = [f"news.{n}.count=0" for n in range(1, len(match().scenario.news) + 1)]
JUDGED = {"judge": LEARNED, "forbidden_to_all": True}


def play(table, games=60, **changes):
    """The outcomes and the tally. A judge that has learned nothing gives all the same chance."""
    simulator = Simulator(table.but(**changes))
    outcomes = simulator.play(range(1, games + 1))
    return outcomes, as_record(simulator.tally).copy()


def on_trial(table):
    prices = {x.position: (x.price,) * TRIAL_PRICES for x in table.scenario.properties}
    return table.but(trials=prices, trial_chance=1.0)


@pytest.mark.parametrize("probe", [Probe.WATCH, Probe.LEDGER])
def test_looking_on_changes_no_game(probe):
    table = on_trial(match("house.block_fee_percent=200"))
    (plain, _), (probed, tally) = play(table), play(table, probe=probe)
    assert plain.tobytes() == probed.tobytes() and any(tally["probes"].tobytes())


def test_a_plain_run_notes_nothing():
    assert not any(play(match())[1]["probes"].tobytes())


def test_the_phases_add_up_to_the_game():
    _, tally = play(match(), probe=Probe.WATCH)
    phases = tally["probes"]["phases"]
    assert phases["turns"].sum() == tally["turns"] and phases["turns"].all()
    assert phases["fees"].sum() == tally["fields"]["fees"].sum()
    for side in "from_bank", "to_bank":
        assert (phases[side].sum(axis=0) == tally[side]).all()
    assert phases["turns"][Phase.ENDGAME] == tally["waits"]["turns"]


def test_the_options_taken_are_those_that_the_rules_count():
    _, tally = play(match(), probe=Probe.WATCH)
    options, uses = tally["probes"]["options"], tally["uses"].sum(axis=0)
    assert list(options["taken"][Choice.BONUS, :4]) == list(uses[:4])
    assert options["taken"][Choice.WAR, 1] == tally["wars"]
    assert options["open"][Choice.WAR, 1] == tally["chances"][:, Mechanic.WAR].sum()
    assert options["taken"][Choice.PLACEMENT, Placing.ONE] == tally["fields"]["placed_one"].sum()


@pytest.mark.parametrize("fights", [0, 1])
def test_only_the_first_bot_keeps_a_habit(fights):
    _, tally = play(match(), probe=Probe.HABIT, habit=Habit(choice=Choice.WAR, option=fights))
    wars, chances = tally["uses"][:, Mechanic.WAR], tally["chances"][:, Mechanic.WAR]
    assert wars[0] == fights * chances[0] and 0 < wars[1] < chances[1]


def test_a_rule_of_thumb_goes_by_the_chance_to_take_the_city():
    def wars(first):
        habit = Habit(choice=Choice.WAR, option=1, situations=(first, 9))
        tally = play(match(), probe=Probe.HABIT, habit=habit)[1]
        return tally["uses"][0, Mechanic.WAR] / tally["chances"][0, Mechanic.WAR]

    assert 1 == wars(0) > wars(5) > wars(9) > 0


def test_a_mechanic_can_be_forbidden_to_all():
    _, tally = play(match("rules.round_cap=40"), forbidden=(Mechanic.WAR,), forbidden_to_all=True)
    assert tally["wars"] == 0 < tally["turns"]


def test_the_books_have_the_fees_that_a_buyer_was_paid():
    """Nobody is short of money or fights, so a buyer keeps the card."""
    table = on_trial(match("start.cash=90000", "rules.round_cap=30", "oceans.fees=50;50;50;50"))
    forbidden = (Mechanic.WAR, Mechanic.CRUISES)
    simulator = Simulator(table.but(probe=Probe.LEDGER, forbidden=forbidden, forbidden_to_all=True))
    tally, seen = as_record(simulator.tally), 0
    for number in range(1, 11):
        simulator.play(range(number, number + 1))
        for field in (x for x in table.scenario.properties if x.kind.word != "influence"):
            trial, booked = simulator.game.trials[field.position], tally["probes"]["ledger"]
            paid = tally["fields"]["fees"][field.position] * (trial.buys and trial.seat >= 0)
            assert (booked["fees"][field.position], booked["set"][field.position]) == (paid, 0)
            seen += paid > 0
        simulator.empty_tally()
    assert seen > 50


def test_a_third_of_the_events_are_undone_without_a_trace():
    rules = "house_rules.add=passes start | +7b", "fields.3.effect=+1000b", "rules.round_cap=20"
    table = match(*NO_NEWS, "news.add=Gift | drawer +100b | 1", *rules)
    _, tally = play(table, 300, probe=Probe.EVENTS, forbidden=(Mechanic.CENSORSHIP,), **JUDGED)
    lots = tally["probes"]["lots"]["arms"]["lots"][[0, FIRST_RULE, FIRST_FIELD + 3]]
    assert tally["from_bank"][Flow.NEWS] == lots[:, 1] @ [100, 7, 1000]
    assert lots[:, 0] / lots.sum(axis=1) == pytest.approx(1 / 3, abs=0.06)


def test_an_event_that_changes_nothing_is_idle():
    table = match(*NO_NEWS, "news.add=Recall | return all tech | 1", "stoxx.supply=0")
    (plain, _), (probed, tally) = play(table), play(table, probe=Probe.EVENTS, **JUDGED)
    lots = tally["probes"]["lots"][0]
    assert lots["idle"] > 0 == lots["arms"]["lots"].sum() and plain.tobytes() == probed.tobytes()


def test_a_lot_is_scored_by_who_wins():
    table = match(*NO_NEWS, "news.add=Coup | drawer wins | 1")
    _, tally = play(table, 100, probe=Probe.EVENTS, forbidden=(Mechanic.CENSORSHIP,), **JUDGED)
    played = tally["probes"]["lots"]["arms"][0, 1]
    gains = played["by_games"][Group.DRAWER], played["by_model"][Group.DRAWER]
    assert gains[0] == gains[1] and gains[0] / played["lots"] / CERTAIN == pytest.approx(0.75, 0.05)


def test_wars_are_decided_by_lot_evenly():
    _, tally = play(match(), 300, probe=Probe.DECISIONS, **JUDGED)
    paid, fought = tally["probes"]["lots"]["arms"]["lots"][FIRST_SITUATION:].sum(axis=0)
    assert fought / (paid + fought) == pytest.approx(0.5, abs=0.04) and paid > 500


@pytest.mark.parametrize("probe", list(Probe)[1:])
def test_machine_code_probes_as_python_does(probe):
    changes = "rules.round_cap=10", "house.jackpot=yes", "house_rules.add=buys | -10b"
    habit = Habit(choice=Choice.VACATION, option=1)
    table = on_trial(match(*changes)).but(probe=probe, habit=habit, **JUDGED)
    tallies = [play(table, 2, mode=mode)[1].tobytes() for mode in Mode]
    assert len(set(tallies)) == 1
