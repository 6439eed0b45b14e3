"""Placing Corpz after a purchase or conquest: the odds, and whether to roll or place one."""

from fractions import Fraction

import pandas as pd

from wcsim.message import Judgement
from wcsim.odds.attack import Cards
from wcsim.odds.border import capped, mean, placed_distribution
from wcsim.odds.cards import CardNames, read_hand
from wcsim.odds.tables.common import (
    border_card_notes,
    border_numbers,
    cities_of,
    most_garrison,
    names_of,
    odds_result,
    table,
    with_cards,
)
from wcsim.option_names import option_name
from wcsim.result import Result
from wcsim.scenario.model.scenario import Scenario


class Advice(Judgement):
    ROLL = "roll"
    PLACE = "place"
    EITHER = "either"


def border_odds(scenario: Scenario, general: CardNames = ()) -> Result:
    """The tables `border`, `roll_or_place` and `cities`, with the `general` cards played."""
    hand = read_hand(scenario, general, option_name("general"))
    tables = {
        "border": _border(scenario, hand),
        "roll_or_place": _roll_or_place(scenario, hand),
        "cities": _cities(scenario, hand),
    }
    return odds_result(scenario, tables, border_card_notes(hand), general=names_of(hand))


def _placed(scenario: Scenario, border: int, dice: int, hand: Cards) -> tuple[Fraction, ...]:
    """In the board's largest city."""
    crossed = placed_distribution(border, dice, scenario.rules.border_die, hand[:dice])
    return capped(crossed, most_garrison(scenario) or dice)


def _advice(rolled: Fraction, placed: int) -> Advice:
    if rolled == placed:
        return Advice.EITHER
    return Advice.ROLL if rolled > placed else Advice.PLACE


def _border(scenario: Scenario, hand: Cards) -> pd.DataFrame:
    return table(
        (
            (border, dice, placed, chance)
            for border in border_numbers(scenario)
            for dice in range(1, scenario.rules.border_dice + 1)
            for placed, chance in enumerate(_placed(scenario, border, dice, hand))
        ),
        ("border", "dice", "placed", "probability"),
        "odds_border",
        sides=scenario.rules.border_die,
        cards=with_cards(hand),
        shares=("probability",),
        pivot=(("border", "dice"), "placed", "probability"),
    )


def _roll_or_place(scenario: Scenario, hand: Cards) -> pd.DataFrame:
    most = scenario.rules.border_dice
    rows = []
    for border in border_numbers(scenario):
        chances = _placed(scenario, border, most, hand)
        worth_rolling = (
            dice for dice in range(1, most + 1) if mean(_placed(scenario, border, dice, hand)) > 1
        )
        advice, fewest = _advice(mean(chances), 1).value, next(worth_rolling, None)
        rows.append((border, most, mean(chances), chances[0], 1 - sum(chances[:2]), advice, fewest))
    frame = table(
        rows,
        ("border", "dice", "mean_placed", "left_empty", "two_or_more", "advice", "fewest_dice"),
        "odds_roll_or_place",
        cards=with_cards(hand),
        shares=("left_empty", "two_or_more"),
    )
    frame["fewest_dice"] = frame["fewest_dice"].astype("Int64")
    return frame


def _cities(scenario: Scenario, hand: Cards) -> pd.DataFrame:
    dice = scenario.rules.border_dice
    rows = []
    for city in cities_of(scenario):
        chances = capped(_placed(scenario, city.border, dice, hand), city.slots)
        rolled = sum((chance * city.fees[size] for size, chance in enumerate(chances)), Fraction())
        placed = city.fees[min(1, city.slots)]
        advice = _advice(rolled, placed).value
        rows.append((city.name, city.border, placed, rolled, mean(chances), chances[0], advice))
    return table(
        rows,
        ("name", "border", "fee_placed", "mean_fee_rolled", "mean_placed", "left_empty", "advice"),
        "odds_cities",
        dice=dice,
        sides=scenario.rules.border_die,
        cards=with_cards(hand),
        shares=("left_empty",),
    )
