"""The parts of the search, each against arithmetic."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from tests.boards import gentle_board, random_board
from tests.playing import match, played
from wcsim.report.sections.edition import changes_in_every_language
from wcsim.runner.runner import Runner
from wcsim.scenario.model.targets import Metric
from wcsim.scenario.model.words import Kind
from wcsim.scenario.overrides.apply import apply_overrides
from wcsim.scenario.overrides.override import Override
from wcsim.stats.estimates import Interval
from wcsim.studies.core.describing import describe
from wcsim.studies.core.keeping import lost, neglect
from wcsim.studies.core.panel import Table
from wcsim.studies.core.shortfall import METRICS, Goals
from wcsim.studies.design.edition import Ending, Miss
from wcsim.studies.design.forecast import Forecast
from wcsim.studies.design.job import Job
from wcsim.studies.design.limits import Wishes
from wcsim.studies.design.mending import Mender
from wcsim.studies.design.outcome import changes_table, costs_in_words, without_in_words
from wcsim.studies.design.printable import keeps_order, like_cards
from wcsim.studies.design.shifting import shifted
from wcsim.studies.design.space import Part, changes_of
from wcsim.studies.design.stock import known_rules
from wcsim.studies.design.taking_out import needed_parts
from wcsim.studies.keys import Bound
from wcsim.studies.worth.buy_edge import Edges


def space_of(scenario, *settings, **wishes):
    table = match().but(scenario=apply_overrides(scenario, ["analysis.players=3..5", *settings]))
    return Job(Runner(), table, Wishes(**wishes)).search.space


def at_table(*settings, games=400):
    each = played(match(*settings), games)
    return {each.table: each}


def test_a_lever_leaves_a_player_count_that_is_not_searched_as_it_was():
    table = match("analysis.players=3..4", "players.3.house.seat_cash=0;10;20")
    for lever in known_rules(table, with_clock=True):
        changes = lever.changes({4: tuple(dial.values[0] for dial in lever.dials)})
        new = apply_overrides(table.scenario, changes)
        assert new.for_players(3).house == table.scenario.for_players(3).house
        assert new.for_players(4).house != table.scenario.for_players(4).house


@pytest.mark.parametrize("scenario", [gentle_board(2), random_board(5)], ids=["gentle", "random"])
def test_every_lever_is_one_printable_change_of_the_size_that_it_claims(scenario):
    space, lots = space_of(scenario), np.random.default_rng(1)
    old = space.match.scenario
    for lever in space.levers:
        levels = space.with_lever(space.unchanged(), lever, 1)
        for column, dial in zip(space.columns[lever], lever.dials, strict=True):
            drawn = np.sort(lots.integers(len(dial.values), size=3)) + 1
            levels[:, column] = drawn if dial.by_players else drawn[0]
        described = describe(old, space.build(levels))
        assert (described.rules, set(described.cards)) == (lever.rules, space.cards(levels))
        assert described.measuring == [] and keeps_order(old.board, described.new.board)
        for group in like_cards(old.properties):
            new = [described.new.board[each.position] for each in group]
            assert len({(each.price, each.fees) for each in new}) == 1


def test_values_by_player_count_reach_each_count_and_spare_one_that_rests():
    space = space_of(match().scenario, "players.5.start.cash=900")
    (lever,) = (each for each in space.levers if each.name == "start.cash")
    levels, values = space.unchanged(), lever.dials[0].values
    levels[:2, space.columns[lever][0]] = values.index(3000) + 1, values.index(2000) + 1
    assert [space.build(levels).for_players(n).start.cash for n in (3, 4, 5)] == [3000, 2000, 900]


def test_a_time_limit_is_offered_only_if_the_brief_allows_a_clock():
    for band, is_offered in ("..10%", False), ("none", True):
        names = {x.name for x in space_of(match().scenario, f"targets.clock_share={band}").levers}
        assert ("house.time_limit_minutes" in names) == is_offered


def test_a_bound_takes_values_off_a_lever():
    space = space_of(match().scenario, bound=[Bound.parse("start.cash=1200..2000")])
    (lever,) = (each for each in space.levers if each.name == "start.cash")
    assert list(lever.dials[0].values) == [1200, 1500, 1800, 2000]


@pytest.mark.parametrize(
    ("settings", "metric"),
    [
        (["house.time_limit_minutes=60"], Metric.CLOCK_SHARE),
        (["cities.all.fees=5%", "oceans.fees=5%"], Metric.FINISHED_SHARE),
        (["cities.all.price=9000", "rules.victory=portfolio"], Metric.CITIES_UNBOUGHT),
        (["start.corpz=0", "bonus.corpz=0", "rules.victory=portfolio"], Metric.WARS_PER_GAME),
        (["house.end_after_out=2"], None),
    ],
)
def test_what_a_game_must_keep(settings, metric):
    found = lost(match().scenario, at_table(), at_table(*settings))
    assert metric in found if metric else not found


def test_an_opening_that_counts_for_nothing_is_not_met():
    """A roll near the end decides the game."""
    game = ["cities.all.price=9000", "oceans.all.price=9000", "influences.all.price=9000"]
    game += ["rules.victory=portfolio", "bonus.cash=2000", "rules.portfolio_rounds=25"]
    before = at_table(*game, games=2500)
    after = at_table(
        *game, "house_rules.add=each round | round = 24 | highest roll +90000b", games=2500
    )
    (each,) = after.values()
    assert each.excess(Metric.EARLY_LEADER_EDGE) < 0
    assert Metric.EARLY_LEADER_EDGE in lost(match(*game).scenario, before, after)


def test_neglect_counts_the_properties_that_lose_their_buyers():
    def buying(*shares):
        return {"table": SimpleNamespace(bought=np.array(shares))}

    before = buying(0.95, 0.95, 0.95, 0.02)
    assert neglect(before, buying(0.95, 0.6, 2, 0)) == 0
    # 0.3 of its buyers are left, which is half of the 0.6 that would do.
    assert neglect(before, buying(0.95, 0.95, 0.25, 0)) == pytest.approx(0.5 / 4)


def test_losing_a_target_that_was_met_weighs_three_times_as_much():
    brief = "targets.median_minutes=60..120"
    met, short = at_table(brief), at_table(brief, "house.end_after_out=1")
    (minutes,) = (each.interval(Metric.MEDIAN_MINUTES).value for each in short.values())
    given_up, never_met = (Goals(match(brief).scenario, x).miss(short) for x in (met, short))
    assert never_met == pytest.approx(30 * np.log1p((60 - minutes) / 60))
    assert given_up >= 3 * never_met - 1e-9


def test_the_forecast_finds_two_levers_that_multiply_and_how_experts_differ():
    def minutes(point):
        return 80 * 2 ** point[0] * 0.7 ** point[1]

    forecast, lots = Forecast(["quick"]), np.random.default_rng(2)
    for point in lots.uniform(-1, 1, (40, 2)):
        forecast.add("quick", point, np.full(len(METRICS), minutes(point)), 1000)
    forecast.add("experts", np.zeros(2), np.full(len(METRICS), 100.0), 1000)
    found, column = forecast.at(np.array([[0.5, -0.5]])), METRICS.index(Metric.MEDIAN_MINUTES)
    assert found["quick"][0, column] == pytest.approx(minutes([0.5, -0.5]), rel=0.02)
    assert found["experts"][0, column] == pytest.approx(1.25 * minutes([0.5, -0.5]), rel=0.03)


def edges_of(space, gains):
    """As if measured without noise. `gains` is a function of a card."""
    scenario = space.build(space.unchanged())
    cells = np.zeros((5, len(scenario.properties), 2), [("wins", float), ("players", int)])
    cells["players"] = 1000
    cells["wins"][..., 1] = 60 * 1000 * np.array([gains(x) for x in scenario.properties])
    half = np.full(len(scenario.properties), 0.5)
    return Edges(space.match.but(scenario=scenario), cells, Interval(half, half, half))


def mended(space, gains):
    mender = Mender(space, is_free=True)
    for _ in range(4):
        mender.step(space.unchanged(), edges_of(space, gains), 0)
    return space.build(space.unchanged()), mender


def test_a_price_that_overshoots_comes_back():
    """The edge falls three times as fast as the first step expects."""
    new, _ = mended(
        space_of(gentle_board(2)), lambda x: (300 - x.price) / 400 * (x.kind == Kind.OCEAN)
    )
    assert {x.price for x in new.properties if x.kind == Kind.OCEAN} == {300}


def test_once_the_oceans_fees_are_at_their_lowest_the_price_takes_a_shift_in_full():
    space = space_of(board := gentle_board(2))
    oceans = [x for x in board.properties if x.kind == Kind.OCEAN]
    first, second = (
        apply_overrides(board, shifted(board, oceans, shift, space.limits, is_free=True))
        for shift in (1100, 1300)
    )
    assert first.oceans.fees == second.oceans.fees == (10, 30, 60, 120)
    prices = [x.board[oceans[0].position].price for x in (first, second)]
    assert prices[1] - prices[0] == 200


def test_a_cheap_city_that_is_too_good_does_not_become_dearer_than_better_ones():
    def gains(card):
        return 0.12 * card.fees[-1] / 200 * 100 / card.price if card.position in (6, 7) else 0

    space = space_of(gentle_board(2))
    new, _ = mended(space, gains)
    first, second = new.board[6], new.board[7]
    assert (first.price, first.fees) == (second.price, second.fees)
    assert gains(first) < 0.12 and first.price <= new.board[9].price
    assert (
        first.fees[-1] >= new.board[4].fees[-1] and first.border > gentle_board(2).board[6].border
    )


def test_the_worst_cards_go_first_and_the_rest_are_named():
    def gains(card):
        return {Kind.OCEAN: (400 - card.price) / 1000, Kind.INFLUENCE: 0.07}.get(card.kind, 0)

    space = space_of(gentle_board(2), max_cards=5)
    new, mender = mended(space, gains)
    assert {x.face.kind for x in describe(space.match.scenario, new).swaps} == {"ocean"}
    assert mender.left == ["Religion", "Media", "Science"]


def search_with_two_levers():
    table = match("analysis.players=3..5", "analysis.bots=balanced")
    search = Job(Runner(), table, Wishes(), games=100).search
    space = search.space
    cash, army = ({x.name: x for x in space.levers}[key] for key in ("start.cash", "start.corpz"))
    one = space.with_lever(space.unchanged(), cash, 1)
    return search, one, space.with_lever(one, army, 1)


def test_rules_that_experts_broke_at_one_player_count_rank_last():
    search, *editions = search_with_two_levers()
    first, second = search.ranked(editions)
    search.failed_rows.add((4, first[1].tobytes()))
    assert search.ranked(editions)[0] is second


def test_levers_under_which_experts_differ_too_much_return_only_beside_another():
    search, one, both = search_with_two_levers()
    search.unsteady.add(search.space.used(one))
    assert [each is both for each in search.ranked([one, both])] == [True]


def examiner_of(*settings):
    table = match("analysis.bots=balanced", *settings)
    return Job(Runner(), table, Wishes(), games=1500).examiner


def repriced(name, price):
    return Part(name, (Override(f"properties.{name}.price", str(price)),), (name,))


@pytest.mark.slow
def test_of_cards_that_seem_idle_only_the_one_that_is_missed_stays():
    examiner = examiner_of("oceans.Pacific.price=10b", "targets.median_minutes=40..200")
    space = examiner.search.space
    needed, idle = space.mended = repriced("Pacific", 400), repriced("Tehran", 260)
    edition = examiner.edition(space.unchanged())
    edition.without = {needed: [], idle: []}
    finished = examiner.finished(edition)
    assert finished.parts == (needed,)
    assert finished.without[needed][0].figure.low > 0.02


def test_an_idle_card_that_keeps_the_prices_in_order_stays_and_the_others_go():
    examiner = examiner_of()
    space = examiner.search.space
    # Cairo has higher fees than Lagos, which cost 180b.
    cairo, lagos, tehran = (repriced(*x) for x in (("Cairo", 160), ("Lagos", 160), ("Tehran", 260)))
    space.mended = cairo, lagos, tehran
    edition = examiner.edition(space.unchanged())
    dead = Miss(None, Table(4, "balanced"), Interval(-0.07, -0.09, -0.05), is_sure=True)
    edition.without = {cairo: [dead], lagos: [], tehran: []}
    assert examiner._without_idle_parts(edition).parts == (cairo, lagos)
    assert "higher fees would cost less" in without_in_words(edition, lagos)
    assert "Nothing for sure" in without_in_words(edition, tehran)


def edition_with_edge(examiner, parts, edge):
    space = examiner.search.space
    space.mended = parts
    edition = examiner.edition(space.unchanged())
    edges = edges_of(space, lambda card: edge * (card.name == "Pacific"))
    edition.played = {at: x.with_edges(edges) for at, x in at_table().items()}
    return edition


@pytest.mark.parametrize(("edge", "is_taken_back"), [(0.08, True), (0.045, False)])
def test_a_mending_that_leaves_a_glaring_card_is_taken_back(edge, is_taken_back):
    examiner, pacific = examiner_of("targets.median_minutes=40..200"), repriced("Pacific", 400)
    examiner.spare_lessons = -1  # no more mending
    first = edition_with_edge(examiner, (pacific,), 0.03)
    assert examiner._with_other_cards(first) is None
    last = edition_with_edge(examiner, (), edge)
    assert (examiner._with_earlier_cards(last) is first) == is_taken_back
    assert examiner.search.space.mended == (pacific,) * is_taken_back
    assert bool(first.without.get(pacific)) == is_taken_back


def test_a_card_whose_loss_puts_another_further_out_of_line_is_not_called_idle():
    examiner = examiner_of("targets.median_minutes=40..200")
    tehran = repriced("Tehran", 260)
    edition = edition_with_edge(examiner, (tehran,), 0.06)
    edition.without = needed_parts(edition, edition_with_edge(examiner, (), 0.09))
    said = without_in_words(edition, tehran)
    assert said.startswith("Pacific gets further out of line. Buying gains +9.0 points")


def test_a_card_that_is_changed_twice_is_told_once_as_it_is_printed():
    examiner, doubled = examiner_of(), Override("regions.africa.fees", "200%")
    parts, plain = (Part("Africa", (doubled,)), repriced("Cairo", 150)), examiner.search.match
    printed = plain.but(scenario=apply_overrides(plain.scenario, changes_of(parts)))
    unchanged = examiner.edition(examiner.search.space.unchanged())
    edition = replace(unchanged, parts=parts, match=printed)
    region, card = changes_table(edition, changes_in_every_language)["change"]
    assert "Lagos" in region and "Cairo" not in region
    assert "price 190 → 150" in card and "1,220 → 40 / 80 / 600 / 1,220 / 1,820 / 2,440" in card


def test_a_level_of_fees_is_told_after_the_setup_that_it_builds_on():
    examiner, rows = examiner_of(), ("goes out | fees x3 from now on", "setup | fees -50%")
    parts = tuple(Part(each, (Override("house_rules.add", each),)) for each in rows)
    plain = examiner.search.match
    printed = plain.but(scenario=apply_overrides(plain.scenario, changes_of(parts)))
    edition = replace(
        examiner.edition(examiner.search.space.unchanged()), parts=parts, match=printed
    )
    halved, tripled = changes_table(edition, changes_in_every_language)["change"]
    assert halved == "New rule: All fees are halved."
    assert tripled.endswith("That is 1.5 times the printed fees.") and "halved" not in tripled


def test_the_cost_says_each_heading_once_and_keeps_the_brief_apart():
    def missed(*metrics):
        return [Miss(x, Table(4, "family"), Interval(0.5, 0.4, 0.6), is_sure=True) for x in metrics]

    edition = SimpleNamespace(
        scenario=match("targets.median_minutes=60..90", "targets.long_wait_share=..10%").scenario,
        misses=missed(Metric.MEDIAN_MINUTES, Metric.LONG_WAIT_SHARE, Metric.WARS_PER_GAME),
        harms=missed(Metric.FINISHED_SHARE, Metric.SEAT_GAP),
        ending=Ending.OWN,
    )
    said = [(each.partition(":")[0], each.count("family")) for each in costs_in_words(edition)]
    assert said == [
        ("It misses the brief", 2),
        ("It loses what the game must keep", 1),
        ("Elsewhere it does worse", 2),
    ]
