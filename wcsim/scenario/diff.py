"""Everything that differs between two scenarios, card by card."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from wcsim.scenario.assumptions import list_assumptions
from wcsim.scenario.files.tables.board_columns import SERIES
from wcsim.scenario.model.board import BoardField
from wcsim.scenario.model.house_rules import LABELS
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.targets import SUGGESTED_TARGETS, Band, Metric
from wcsim.scenario.model.words import Kind
from wcsim.scenario.overrides.draft import Draft
from wcsim.scenario.overrides.player_keys import GENERAL
from wcsim.scenario.overrides.property_keys import field_key
from wcsim.scenario.text.bands import band_text
from wcsim.scenario.text.catalog import plain
from wcsim.scenario.text.house_rules.rows import describe_effect, rule_line
from wcsim.scenario.text.names import fold
from wcsim.scenario.text.news.describe import describe_steps


@dataclass(frozen=True)
class Change:
    """`old` or `new` is None for what the one scenario lacks."""

    key: str
    old: Any
    new: Any
    card: str = ""  # the property or News card to reprint; "" for a rule


def list_changes(a: Scenario, b: Scenario) -> list[Change]:
    """Empty exactly if the two are equal but for their names and descriptions.

    A mortgage or city value that follows the price or fee is listed where it is printed on the
    card: the mortgage always, the values only if either board gives them.
    """
    return [
        *_rule_changes(a, b),
        *_board_changes(a, b),
        *_news_changes(a, b),
        *_house_rule_changes(a, b),
    ]


def is_printed(key: str, old: object, new: object) -> bool:
    """False if only the origin of a number changes: its source, or whether it follows another."""
    part = key.rpartition(".")[2]
    return part not in ("source", "values") and not (part == "mortgage" and "half" in (old, new))


def _differences(
    prefix: str, old: Mapping[str, Any], new: Mapping[str, Any], card: str = "", absent: Any = None
) -> Iterator[Change]:
    for key in {**old, **new}:
        if old.get(key, absent) != new.get(key, absent):
            yield Change(prefix + key, old.get(key, absent), new.get(key, absent), card)


def _rule_changes(a: Scenario, b: Scenario) -> Iterator[Change]:
    general = [each.model_copy(update={"players": {}}) for each in (a, b)]
    old, new = ({each.key: each.value for each in list_assumptions(s)} for s in general)
    yield from _differences("", old, new, absent=0)  # only a pile's card can be absent
    yield from _player_changes(a, b)
    # A suggestion that one victory goes without is no change of the designer's.
    bands = (SUGGESTED_TARGETS | each.targets for each in (a, b))
    old, new = ({str(m): band_text(each.get(m, Band())) for m in Metric} for each in bands)
    yield from _differences("targets.", old, new)


def _player_changes(a: Scenario, b: Scenario) -> Iterator[Change]:
    """Each side shows what so many players play with, whether it is stated for them or not."""
    for players in sorted({*a.players, *b.players}):
        stated = [each.players.get(players, {}) for each in (a, b)]
        for key in sorted({*stated[0], *stated[1]}):
            if stated[0].get(key) != stated[1].get(key):
                old, new = (_played_value(each, players, key) for each in (a, b))
                if old == new:
                    old, new = (each.get(key, GENERAL) for each in stated)
                yield Change(f"players.{players}.{key}", old, new)


def _played_value(scenario: Scenario, players: int, key: str) -> Any:
    try:
        return Draft.of(scenario.for_players(players)).value_of(key)
    except IndexError:  # a News card that this scenario lacks
        return None


def paired_fields(a: Scenario, b: Scenario) -> list[tuple[BoardField | None, BoardField | None]]:
    """Properties are matched by name. Renamed ones and other fields go by their position."""
    names = [{fold(each.name) for each in scenario.properties} for scenario in (a, b)]

    def identity(field: BoardField) -> object:
        if not field.is_property:
            return field.position
        kept = fold(field.name) in names[0] & names[1]
        return fold(field.name) if kept else (field.kind, field.position)

    old, new = ({identity(each): each for each in scenario.board} for scenario in (a, b))
    return [(old.get(key), new.get(key)) for key in {**old, **new}]


def _board_changes(a: Scenario, b: Scenario) -> Iterator[Change]:
    for pair in paired_fields(a, b):
        field = pair[1] or pair[0]
        assert field is not None
        with_values = any(each and each.values for each in pair)
        before, after = (printed_on(each, with_values) if each else {} for each in pair)
        for parts, each, scenario in zip((before, after), pair, (a, b), strict=True):
            if each and each.kind == Kind.EFFECT:
                parts["effect"] = describe_effect(each.effect, scenario.board)
        if before.get("mortgage") == after.get("mortgage"):
            before["mortgage"], after["mortgage"] = map(_mortgage_rule, pair)
        if with_values and all(before.get(each) == after.get(each) for each in SERIES["values"]):
            # The same figures, but on one side they may follow the fees.
            before["values"], after["values"] = (each and (each.values or None) for each in pair)
        card = field.name if field.is_property else ""
        yield from _differences(f"{field_key(field)}.", before, after, card)


def _mortgage_rule(field: BoardField | None) -> int | str | None:
    if field is None or not field.is_property:
        return None
    return "half" if field.mortgage is None else field.mortgage


def printed_on(field: BoardField, with_values: bool) -> dict[str, Any]:
    parts: dict[str, Any] = {"name": field.name, "kind": field.kind.word}
    if field.is_property:
        parts |= {"position": field.position, "price": field.price, "mortgage": field.mortgage_sum}
    if field.kind == Kind.INFLUENCE:
        parts["censors"] = field.censors
    if field.kind == Kind.CITY:
        parts |= {"region": field.region, "border": field.border}
        parts |= zip(SERIES["fees"], field.fees, strict=False)
        parts |= zip(SERIES["stoxx"], map(plain, field.stoxx), strict=False)
        parts |= zip(SERIES["values"], field.city_values if with_values else (), strict=False)
    return parts | {"source": field.source.word}


def _house_rule_changes(a: Scenario, b: Scenario) -> list[Change]:
    """Rules that go come last first, so that each key still fits when they are set in order."""
    old, new = (
        {str(n): rule_line(rule, each.board) for n, rule in enumerate(each.house_rules, 1)}
        for each in (a, b)
    )
    changes = list(_differences("house_rules.", old, new))
    labels: list[Change] = []
    for row, rule in enumerate(b.house_rules):
        # A rule that is replaced loses its name and text.
        is_kept = old.get(str(row + 1)) == new[str(row + 1)]
        before, after = (
            {part: getattr(each, part) or None for part in LABELS}
            for each in (a.house_rules[row] if is_kept else rule.unnamed, rule)
        )
        labels += _differences(f"house_rules.{row + 1}.", before, after)
    return [x for x in changes if x.new] + labels + [x for x in reversed(changes) if not x.new]


def _news_changes(a: Scenario, b: Scenario) -> Iterator[Change]:
    old, new = _cards_by_title(a), _cards_by_title(b)
    for title, copy in {**old, **new}:
        before, after = old.get((title, copy), {}), new.get((title, copy), {})
        label = title if copy == 1 else f"{title} ({copy})"
        yield from _differences(f"news.{label.lower().replace(' ', '_')}.", before, after, title)
    # The order matters to the shuffle that a seed gives.
    orders = [[key for key in cards if key in old and key in new] for cards in (old, new)]
    if orders[0] != orders[1]:
        first, second = ("; ".join(title for title, _ in order) for order in orders)
        yield Change("news.order", first, second)


def _cards_by_title(scenario: Scenario) -> dict[tuple[str, int], dict[str, Any]]:
    seen: Counter[str] = Counter()
    cards = {}
    for card in scenario.news:
        seen[card.title] += 1
        cards[card.title, seen[card.title]] = {
            "effect": describe_steps(card.steps, scenario.board),
            "count": card.count,
            "source": card.source.word,
        }
    return cards
