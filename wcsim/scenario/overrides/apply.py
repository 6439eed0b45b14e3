"""Changes by key, as the option `set` makes them."""

from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import suppress
from functools import partial

from wcsim.errors import InputError
from wcsim.message import Message, joined
from wcsim.option_names import option_name
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.overrides.doubts import Author, idle_change, refuse_unclear
from wcsim.scenario.overrides.draft import Draft
from wcsim.scenario.overrides.keys import (
    Editable,
    news_editables,
    pile_editables,
    setting_editable,
    target_editable,
)
from wcsim.scenario.overrides.override import Override
from wcsim.scenario.overrides.player_keys import player_editables
from wcsim.scenario.overrides.property_keys import GROUPS, property_editables
from wcsim.scenario.overrides.rule_keys import (
    FIELD_EFFECT,
    FIELD_NAME,
    NEWS_ADD,
    NO_NUMBER,
    add_news,
    assign_effect,
    assign_name,
    assign_rule,
)
from wcsim.scenario.text.catalog import SECTIONS
from wcsim.scenario.text.cells import Cell, plain_dashes, text_of
from wcsim.scenario.text.changes import is_change
from wcsim.scenario.text.names import Lexicon, fold, quoted
from wcsim.scenario.text.problems import Problems, causes

_TABLES = ("news", "house_rules")
_HEADINGS = Lexicon(
    {heading: heading for heading in (*SECTIONS, *GROUPS, *_TABLES, "piles", "targets", "players")},
    {
        "cities": "city",
        "regions": "region",
        "oceans": "ocean",
        "influences": "influence",
        "players": "player, Spieler",
        "house_rules": "house_rule, Hausregeln",
    },
)

# Keys with their values. A text is parsed as `KEY=VALUE`.
Overrides = Sequence[tuple[str, Cell] | str]


def apply_overrides(
    scenario: Scenario, overrides: Overrides, author: Author = Author.PROGRAM
) -> Scenario:
    """A changed copy. Each override sees the result of those before it.

    It gives no warnings. For values that a user typed, `change_scenario` does.
    """
    if not overrides:
        return scenario
    draft, problems = Draft.of(scenario), Problems(lambda _: None)
    override_draft(draft, overrides, problems, author)
    return build_overridden(draft, problems)


def build_overridden(draft: Draft, problems: Problems) -> Scenario:
    """For a draft that was sound before its overrides, so that they are to blame."""
    problems.raise_errors()
    try:
        return draft.build()
    except ValueError as error:
        raise InputError.at(option_name("set"), joined(causes(error), "; ")) from None


def setting_values(scenario: Scenario, key: str) -> dict[str, object]:
    """The present value of each single setting that the key covers, by its canonical key.

    A list comes as its entries (`fee_0`, `fee_1` ...), and a blank mortgage as its present sum.
    A player count without a value of its own gives the general one.
    `apply_overrides` accepts each item.
    """
    return {each.key: each.value for each in _single_values(scenario, key)}


def rounding_step(scenario: Scenario, key: str) -> int:
    """What this scenario's values under the key are multiples of: 1 for all but money.

    `properties.all.price` gives the step of any price, and `cities.all.fees` that of any fee.
    """
    return min((each.step for each in _single_values(scenario, key)), default=1)


def _single_values(scenario: Scenario, key: str) -> list[Editable]:
    try:
        editables = find_editables(Draft.of(scenario), key)
    except ValueError as error:
        raise InputError.at(f"key {quoted(key)}", joined(causes(error), "; ")) from None
    return [each for editable in editables for each in editable.parts or (editable,)]


def override_draft(
    draft: Draft, overrides: Overrides, problems: Problems, author: Author = Author.OPTION
) -> dict[str, str]:
    """Returns the option that set each canonical key."""
    set_at: dict[str, str] = {}
    for given in overrides:
        override = given if isinstance(given, str) else Override(*given)
        place = f"{option_name('set')} {quoted(override)}"
        with problems.at(place):
            key, value = Override.parse(override) if isinstance(override, str) else override
            set_at |= dict.fromkeys(
                assign(draft, key, value, partial(problems.doubt, place), author), place
            )
    for key, cause in _unreached(draft, set_at):
        problems.doubt(set_at[key], cause)
    return set_at


def _unreached(draft: Draft, keys: Container[str]) -> Iterator[tuple[str, str]]:
    """A change of the general value passes by the counts that have their own."""
    for players, values in draft.players.items():
        for key in values:
            if key in keys and (own := f"players.{players}.{key}") not in keys:
                yield key, Message("cause.key.unreached", players=players, own=own)


def doubts_about(scenario: Scenario, key: str, values: Sequence[Cell]) -> list[str]:
    """The first doubt about these values, and the counts that they miss. Errors are left out."""
    doubts: list[str] = []
    for value in values:
        with suppress(ValueError):
            assign(Draft.of(scenario), key, value, doubts.append)
    draft, keys = Draft.of(scenario), []
    with suppress(ValueError):
        keys = [each.key for each in find_editables(draft, key)]
    return [*doubts[:1], *(cause for _, cause in _unreached(draft, keys))]


def assign(
    draft: Draft, key: str, cell: Cell, doubt: Callable[[str], None], author: Author = Author.FILE
) -> list[str]:
    """Set all that the key covers, and return the canonical keys. Raises ValueError."""
    key, sign = _without_sign(key)
    first, _, path = key.partition(".")
    is_rule = _HEADINGS.get(first) == "house_rules"
    effect, name = FIELD_EFFECT.fullmatch(key), FIELD_NAME.fullmatch(key)
    is_card = NEWS_ADD.fullmatch(key)
    editables = [] if is_rule or is_card or effect or name else find_editables(draft, key)
    if sign:
        if not editables or any(type((x.parts or [x])[0].value) is not int for x in editables):
            raise ValueError(Message("cause.key.needs_number", sign=sign, key=key))
        cell = sign + text_of(cell)
    if is_rule:
        return assign_rule(draft, path, cell)
    if is_card:
        return add_news(draft, cell)
    if effect:
        return assign_effect(draft, int(effect[1]), cell, doubt)
    if name:
        return assign_name(draft, int(name[1]), cell)
    refuse_unclear(key, cell, editables, author, on_board=table_of(key) == "board")
    for editable in editables:
        editable.set(cell)
    if author is not Author.PROGRAM and is_change(cell):
        cause = idle_change(cell, editables, find_editables(draft, key), author)
        if cause:
            doubt(cause)
    return [editable.key for editable in editables]


def _without_sign(key: str) -> tuple[str, str]:
    """The key of `bonus.cash+=100` comes with the plus."""
    key = key.strip()
    sign = plain_dashes(key[-1:])
    return (key[:-1].strip(), sign) if sign in ("+", "-", "*", "/") else (key, "")


def is_relative(key: str, cell: Cell) -> bool:
    """Whether the result depends on the present value, as with `120%`, `+100` or `cash-=50`."""
    key, sign = _without_sign(key)
    if _HEADINGS.get(key.partition(".")[0]) in ("targets", "house_rules"):
        return False
    if FIELD_EFFECT.fullmatch(key) or FIELD_NAME.fullmatch(key) or NEWS_ADD.fullmatch(key):
        return False
    return bool(sign) or is_change(cell, counts_percent=fold(key).endswith("percent"))


def table_of(key: str) -> str:
    """The table that a key changes: "board", "news", "house_rules", or "" for none."""
    first, _, path = key.partition(".")
    heading = _HEADINGS.get(first)
    if heading == "players":
        return table_of(path.partition(".")[2])
    if heading in GROUPS and (heading not in SECTIONS or "." in path):
        return "board"
    return heading if heading in _TABLES else ""


def is_by_players(key: str) -> bool:
    return _HEADINGS.get(key.partition(".")[0]) == "players"


def is_single(key: str) -> bool:
    """False for a key about a whole group, which a later key may well refine."""
    first, *others = key.split(".")
    if NEWS_ADD.fullmatch(key):
        return False
    return _HEADINGS.get(first) not in ("regions", "house_rules") and "all" not in map(fold, others)


def find_editables(draft: Draft, key: str) -> list[Editable]:
    key = _without_sign(key)[0]
    first, _, path = key.partition(".")
    heading = _HEADINGS.get(first)
    if heading is None and "." in path:
        heading = _HEADINGS.find(first, Message("cause.key.what.heading"))
    if heading == "players" and path:
        return player_editables(draft, path, find_editables)
    if heading and table_of(f"{heading}.{path}") == "board":
        return property_editables(draft, heading, path)
    if heading == "house_rules":
        raise ValueError(NO_NUMBER)
    if heading == "piles":
        return pile_editables(draft, path)
    if heading == "targets":
        return [target_editable(draft, path)]
    if heading == "news":
        return news_editables(draft, path)
    return [setting_editable(draft, f"{heading}.{path}" if heading and path else key)]
