"""Turns a scenario into the engine's records. Every number is data, so none needs a recompile."""

import math
from collections.abc import Iterable
from functools import cache, reduce
from itertools import accumulate
from operator import add
from typing import Any

from wcsim.engine.house_setup import lay_house_rules, list_house_rules, write_steps
from wcsim.engine.state.choices import NONE, Deck
from wcsim.engine.state.table import Field, Reference, Table, flip_field
from wcsim.engine.state.tally import CHECKPOINTS
from wcsim.native.records import as_array
from wcsim.native.unit import Unit
from wcsim.odds.border import cross_chance, placed_distribution
from wcsim.odds.combat import war_table
from wcsim.odds.landing import landing_chances
from wcsim.odds.movement import move_ways
from wcsim.scenario.model.board import BoardField
from wcsim.scenario.model.limits import MONEY_STEP
from wcsim.scenario.model.news import NewsCard
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.words import Kind

ENGINE_SOURCES = (
    "engine/**/*.py",
    "scenario/model/house_rules.py",
    "scenario/model/limits.py",
    "scenario/model/news.py",
    "scenario/model/settings.py",
    "scenario/model/words.py",
)
ENGINE = Unit(
    "engine",
    "wcsim.engine.play",
    ("play_games", "start_game", "next_turn", "empty_tally", "probed_bot"),
    ENGINE_SOURCES,
)

# The rounds after which portfolios are noted.
CHECKPOINT_ROUNDS = (5, 10, 15, 20, 30, 40, 50, 60, 80, 100, 150)
assert len(CHECKPOINT_ROUNDS) == CHECKPOINTS - 1


def money_unit(scenario: Scenario) -> int:
    """The narrowest bin of the money histograms, which reach about 16,000 times as far."""
    amounts = [fee for field in scenario.board for fee in field.city_values]
    largest = max(scenario.start.cash, scenario.bonus.cash, *amounts)
    return max(1, math.ceil(largest / 500 / MONEY_STEP)) * MONEY_STEP if largest >= 200 else 1


def news_pile(scenario: Scenario) -> list[NewsCard]:
    """One entry per printed copy. The engine knows a card by its index here."""
    return [card for card in scenario.news for _ in range(card.count)]


def lay_table(table: Table, scenario: Scenario, players: int) -> None:
    table.size, table.seats = len(scenario.board), players
    table.hq = next((each.position for each in scenario.board if each.kind == Kind.HQ), NONE)
    for section in (
        "start",
        "rules",
        "bonus",
        "events",
        "debt",
        "score",
        "block_party",
        "house",
        "analysis",
    ):
        _copy_settings(getattr(table, section), getattr(scenario, section))
    _copy_settings(table.market, scenario.stoxx)
    table.cruise_factor = scenario.oceans.cruise_factor
    table.ocean_fees[1 : len(scenario.oceans.fees) + 1] = scenario.oceans.fees
    lay_house_rules(table, scenario)
    regions = scenario.regions
    for printed, landing in zip(scenario.board, landing_chances(scenario), strict=True):
        field = table.board[printed.position]
        _lay_field(field, printed, regions)
        field.landing = landing
        if printed.kind == Kind.CITY:
            field.mean_garrison, field.mean_fee = _mean_placement(printed, scenario)
            field.usual_garrison = max(int(field.mean_garrison + 0.5), 1)


def _in_order(terms: Iterable[float]) -> float:
    """The sum. `sum` rounds differently from Python 3.12 on, and a last digit can turn a game."""
    return reduce(add, terms)


@cache
def _placed_chances(border: int, dice: int, sides: int) -> tuple[float, ...]:
    return tuple(map(float, placed_distribution(border, dice, sides)))


def _mean_placement(city: BoardField, scenario: Scenario) -> tuple[float, float]:
    """The garrison and fee to expect from rolling every die, or placing one if that is better."""
    chances = _placed_chances(city.border, scenario.rules.border_dice, scenario.rules.border_die)
    sizes = [(chance, min(placed, city.slots)) for placed, chance in enumerate(chances)]
    fee = _in_order(chance * city.fees[size] for chance, size in sizes)
    garrison = _in_order(chance * size for chance, size in sizes)
    return (garrison, fee) if fee > city.fees[1] and garrison > 0 else (1, city.fees[1])


def _copy_settings(target: Any, section: Any) -> None:
    for name, _ in target._fields_:
        setattr(target, name, getattr(section, name))


def _lay_field(field: Field, printed: BoardField, regions: list[str]) -> None:
    field.kind, field.position, field.censors = printed.kind, printed.position, printed.censors
    field.price, field.mortgage = printed.price, printed.mortgage_sum
    field.border, field.slots = printed.border, printed.slots
    in_region = printed.kind == Kind.CITY and printed.region
    field.region = regions.index(printed.region) if in_region else NONE
    field.fees[: len(printed.fees)] = printed.fees
    field.values[: len(printed.fees)] = printed.city_values
    field.stoxx[: printed.slots] = [NONE if shown is None else shown for shown in printed.stoxx]
    field.stoxx_covered[1 : printed.slots + 1] = list(
        accumulate(int(shown is not None) for shown in printed.stoxx)
    )


def make_reference(scenario: Scenario) -> Reference:
    reference = Reference()
    cities = [field for field in scenario.board if field.kind == Kind.CITY]
    reference.region_count = len(scenario.regions)
    for index, region in enumerate(scenario.regions):
        reference.region_size[index] = sum(city.region == region for city in cities)
    for city in cities:
        if city.region:
            bits = reference.region_bits[scenario.regions.index(city.region)]
            flip_field(bits, city.position, True)
    garrisons, fees = zip(*(_mean_placement(city, scenario) for city in cities), strict=True)
    reference.mean_fee = _in_order(fees) / len(cities)
    added = max(_in_order(fees) - sum(city.fees[0] for city in cities), 0)
    reference.fee_step = added / _in_order(garrisons)
    for field in scenario.properties:
        flip_field(reference.censors, field.position, field.censors)
    reference.top_price = max(field.price for field in scenario.board)
    reference.mean_price = sum(city.price for city in cities) / len(cities)
    holdings = [field.position for field in scenario.properties if field.kind != Kind.CITY]
    reference.holding_count, reference.holdings[: len(holdings)] = len(holdings), holdings
    for city, fee in zip(cities, fees, strict=True):
        reference.printed_fees[city.position][: len(city.fees)] = city.fees
        reference.printed_mean_fee[city.position] = fee
    list_house_rules(reference, scenario)
    _list_move_odds(reference, scenario)
    _list_cards(reference, scenario)
    _list_border_odds(reference, scenario, {city.border for city in cities})
    reference.most_slots = max(city.slots for city in cities)
    odds = war_table(scenario.rules, reference.most_slots)
    for name in ("capture", "losses", "best_dice", "capture_by_dice"):
        values = getattr(odds, name)
        target = as_array(getattr(reference, name))
        target[tuple(slice(size) for size in values.shape)] = values
        # A larger force fares no better than the largest that the odds cover.
        target[:, values.shape[1] :] = target[:, values.shape[1] - 1 : values.shape[1]]
    return reference


def _list_cards(reference: Reference, scenario: Scenario) -> None:
    for deck, pile in (Deck.LEADER, scenario.piles.leader), (Deck.GENERAL, scenario.piles.general):
        faces = sorted(card for card, count in pile.items() if count > 0)
        reference.face_count[deck], reference.deck_size[deck] = len(faces), sum(pile.values())
        reference.faces[deck][: len(faces)] = faces
        for card in faces:
            reference.box[deck][card] = pile[card]
    cards = news_pile(scenario)
    reference.news_count = len(cards)
    for index, printed in enumerate(cards):
        write_steps(reference.news[index], printed.steps, scenario)


def _list_move_odds(reference: Reference, scenario: Scenario) -> None:
    ways = move_ways(scenario)
    reference.ways[: len(ways)] = ways
    reference.ways_up_to[:] = list(accumulate(reference.ways))
    converting = sum(count * reference.ways_up_to[arrival] for arrival, count in enumerate(ways))
    reference.conversion = converting / sum(ways) ** 2


def _list_border_odds(reference: Reference, scenario: Scenario, borders: set[int]) -> None:
    rules = scenario.rules
    for border in borders:
        for card in (0, *scenario.piles.general):
            reference.crossing[border][card] = float(cross_chance(border, rules.border_die, card))
        for dice in range(1, max(rules.border_dice, rules.air_corpz) + 1):
            chances = _placed_chances(border, dice, rules.border_die)
            reference.placed[border][dice][: dice + 1] = chances
