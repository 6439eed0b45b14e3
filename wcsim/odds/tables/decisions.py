"""What the exact odds advise on one board: at a border, in a war, and before the score."""

from enum import IntEnum
from statistics import median_low
from typing import NamedTuple

from wcsim.odds.influence import conversion_chance
from wcsim.odds.movement import move_ways
from wcsim.odds.tables.common import cities_of, most_garrison
from wcsim.odds.tables.rule_effects import gain_of_capture
from wcsim.scenario.model.board import BoardField
from wcsim.scenario.model.house_rules import Trigger
from wcsim.scenario.model.limits import MAX_FEE_PERCENT
from wcsim.scenario.model.news import FEE_EFFECTS, Effect, Who
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.words import Kind, PlacementSource, Word


class Placing(Word):
    PLACE = 0
    GAMBLE = 1  # rolling brings a higher fee but fewer Corpz, or the other way round
    ROLL = 2


class Stance(IntEnum):
    PAY = 0
    WITH_SPARE_CORPZ = 1  # war pays if a Corpz is worth only what it scores
    FIGHT = 2  # and even if each one that is lost must be bought again


class Stakes(NamedTuple):
    """What the fee and the city together must be worth for war to pay."""

    cheap: float
    dear: float


class FeeLevel(NamedTuple):
    """In percent of the printed fees, once the game is set up."""

    percent: int
    moves_later: bool  # by a house rule


class TypicalCity(NamedTuple):
    """The medians of the cities that can hold a garrison."""

    fee: int
    price: int


def placing(fee_placed: float, fee_rolled: float, corpz_rolled: float) -> Placing:
    """From the means of a roll of all the dice."""
    if fee_rolled <= fee_placed and corpz_rolled <= 1:
        return Placing.PLACE
    return Placing.ROLL if fee_rolled >= fee_placed and corpz_rolled >= 1 else Placing.GAMBLE


def fee_level(scenario: Scenario) -> FeeLevel:
    house, change, factor = scenario.house, 0, 1
    moves_later = bool(house.fee_growth_percent) or house.block_fee_percent != 100
    for rule in scenario.house_rules:
        is_sure = rule.when == Trigger.SETUP and not rule.conditions
        for step in (each for each in rule.steps if each.effect in FEE_EFFECTS):
            if not is_sure or step.target.who != Who.EVERYONE or step.rounds or step.otherwise:
                moves_later = True
            elif step.effect == Effect.SCALE_FEES:
                factor = step.amount
            else:
                change += step.amount
    return FeeLevel((100 + min(max(change, -100), MAX_FEE_PERCENT)) * factor, moves_later)


def typical_cities(scenario: Scenario) -> dict[int, TypicalCity]:
    """By garrison, from 1."""
    percent, found = fee_level(scenario).percent, {}
    for size in range(1, most_garrison(scenario) + 1):
        cities = [city for city in cities_of(scenario) if size <= city.slots]
        fee = median_low(city.fees[size] for city in cities) * percent // 100
        found[size] = TypicalCity(fee, median_low(city.price for city in cities))
    return found


def stakes(scenario: Scenario, capture: float, losses: float) -> Stakes | None:
    """With a Corpz at its score, and at its `replacement_cost`. None if capture is impossible."""
    if not capture:
        return None
    worths = scenario.score.corpz, replacement_cost(scenario)
    return Stakes(*(max(losses * x / capture - gain_of_capture(scenario, x)[0], 0) for x in worths))


def lowest(one: Stakes | None, other: Stakes | None) -> Stakes | None:
    """A larger army can always fight as a smaller one does, and then give up."""
    return Stakes(*map(min, one, other)) if one and other else one or other


def stance(needed: Stakes | None, city: TypicalCity) -> Stance:
    """A capture saves the fee, and brings a city that is taken to be worth its price."""
    if needed is None or city.fee + city.price <= needed.cheap:
        return Stance.PAY
    return Stance.FIGHT if city.fee + city.price > needed.dear else Stance.WITH_SPARE_CORPZ


def mean_conversion(scenario: Scenario) -> float:
    """The chance of being converted, over all rolled moves."""
    ways, dice = move_ways(scenario), (scenario.rules.move_die, scenario.house.move_dice)
    chances = (count * conversion_chance(move, *dice) for move, count in enumerate(ways))
    return float(sum(chances) / sum(ways))


def replacement_cost(scenario: Scenario) -> int:
    """The most that the rules put on one Corpz."""
    has_dealer = any(field.kind == Kind.ARMS_DEALER for field in scenario.board)
    dealer = scenario.events.dealer_charges * has_dealer
    return max(dealer, scenario.score.corpz, scenario.debt.corpz_sale)


def portfolio_gain(scenario: Scenario, city: BoardField, corpz: int) -> int:
    """From buying a city and placing so many Corpz in it."""
    from_army = scenario.rules.placement_source == PlacementSource.ARMY
    return city.city_values[corpz] - city.price - corpz * scenario.score.corpz * from_army


def corpz_to_gain(scenario: Scenario) -> int | None:
    """The fewest with which most cities add to a portfolio. A smaller city counts as full."""
    cities = cities_of(scenario)
    for corpz in range(most_garrison(scenario) + 1):
        gains = [portfolio_gain(scenario, city, min(corpz, city.slots)) for city in cities]
        if 2 * sum(gain > 0 for gain in gains) > len(gains):
            return corpz
    return None
