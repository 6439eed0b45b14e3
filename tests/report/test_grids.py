"""The four tables' grids, and the decisions that follow from them. The figures are by hand."""

import pytest

from tests.boards import gentle_board, random_board
from wcsim.odds.tables import combat_odds, decisions
from wcsim.odds.tables.decisions import Placing
from wcsim.report.language import load_language
from wcsim.report.sections import grids
from wcsim.report.sections.writer import Writer
from wcsim.scenario.files.load import change_scenario, load_scenario
from wcsim.scenario.model.scenario import Scenario

EN, DE = (Writer(load_language(code)) for code in ("en", "de"))


def changed(scenario, *overrides):
    return change_scenario(scenario, overrides, lambda _: None)


def board(fees, price=100, border=None):
    """Every city alike, but for its border unless one is given."""
    same = {"fees": fees, "price": price} | ({} if border is None else {"border": border})
    standard = load_scenario()
    fields = [dict(x) | same if x.fees else x for x in standard.board]
    return Scenario.model_validate(dict(standard) | {"board": fields})


LINEAR = (0, 100, 200, 300, 400, 500)


def texts(row):
    return [tile.text for tile in row.tiles]


def war(scenario, say=EN):
    return grids.war_grid(say, scenario, combat_odds(scenario)["war"])


def test_a_border_of_6_is_three_tosses_of_a_coin():
    decision, grid = grids.border_grid(EN, board(LINEAR, border=6))
    (row,) = grid.rows
    assert texts(row) == ["50%", "12%", "38%", "38%", "12%", "1.50", "roll"]
    assert decision.advice.startswith("Always roll.")


def test_the_advice_at_a_border_follows_the_board():
    """Three dice place 1 Corpz on average at border 8. With linear fees, that is a tie."""
    assert grids.border_grid(EN, board(LINEAR)).decision.advice.startswith("Roll up to border 7.")
    assert grids.border_grid(EN, board(LINEAR, border=9)).decision.advice.startswith("Place one")
    steep = grids.border_grid(EN, board((0, 10, 900, 1000, 1100, 1200), border=9))
    assert (
        texts(steep.grid.rows[0])[-1] == "gamble" and "Rolling is a gamble" in steep.decision.reason
    )
    assert decisions.placing(100, 90, 1.5) == Placing.GAMBLE


def test_one_against_one_pays_from_the_losses_over_the_chance():
    """21 of 36 throws lose the Corpz, and 15 capture: 1.4 Corpz, at 30b and at 150b."""
    tile = war(load_scenario()).grid.rows[0].tiles[0]
    assert (tile.text, tile.note) == ("42%", "42–210b")


@pytest.mark.parametrize(
    ("fee", "advice"),
    [(9000, "Attack any garrison:"), (10, "Pay:"), (150, "Against 1 or 2, attack only")],
)
def test_the_advice_on_war_follows_the_fees(fee, advice):
    assert war(board((fee,) * 6, price=10)).decision.advice.startswith(advice)


def test_a_larger_army_is_never_advised_to_be_more_timid():
    shades = [[tile.shade for tile in row.tiles] for row in war(gentle_board(3)).grid.rows]
    assert all(list(column) == sorted(column) for column in zip(*shades, strict=True))


def test_fees_that_a_rule_changes_at_the_start_are_counted():
    halved = changed(board(LINEAR), "house_rules.add=setup | fees -50%")
    grid = war(halved).grid
    assert grid.heads[1].note == "at stake: 200b" and "Fees are 50% of" in grid.caption
    assert "not counted" in war(changed(halved, "house.fee_growth_percent=10")).grid.caption


def test_influences_are_weighed_against_the_boards_fees():
    """A d10 converts 55% of the time: 1.65 Corpz with three influences, or 247.5b."""
    decision, grid = grids.influence_grid(EN, board(LINEAR))
    assert "with 3 or more Corpz" in decision.advice and "248b at 150b" in decision.reason
    assert texts(grid.rows[6]) == ["70%", "0.7", "1.4", "2.1"]
    assert grids.influence_grid(EN, board((240,) * 6)).decision.advice.startswith("Steer clear")
    harmless = changed(board(LINEAR), "rules.influence_corpz=0")
    assert "convert nobody" in grids.influence_grid(EN, harmless).decision.advice


@pytest.mark.parametrize(
    ("price", "advice"),
    [(60, "buy cities to the end"), (100, "get 2 Corpz"), (250, "only with 4"), (350, "never")],
)
def test_a_city_is_a_gain_once_it_counts_more_than_its_price_and_corpz(price, advice):
    decision, grid = grids.portfolio_grid(EN, board(LINEAR, price))
    assert advice in decision.advice
    assert int(texts(grid.rows[0])[5].replace("−", "-")) == 500 - price - 5 * 30


@pytest.mark.parametrize("seed", range(100, 104))
def test_every_row_has_a_tile_for_each_head_on_any_board(seed):
    scenario = changed(random_board(seed), "house.move_dice=3", "rules.placement_source=bank")
    for make in grids.border_grid, grids.influence_grid, grids.portfolio_grid:
        grid = make(DE, scenario).grid
        assert {len(row.tiles) for row in grid.rows} == {len(grid.heads)} and len(grid.rows) <= 12
