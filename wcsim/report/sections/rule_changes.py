"""The rules that differ between two versions, each once and in the rulebook's words.

Page one, `design`, the workbench and the rule card all take them from here.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import partial

from wcsim.report.sections.rule_sentences import (
    Stated,
    field_named,
    news_stated,
    setting_stated,
    victory_stated,
)
from wcsim.report.sections.writer import Writer
from wcsim.scenario.model.board import BoardField
from wcsim.scenario.model.house_rules import HouseRule, Trigger
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.words import Kind
from wcsim.scenario.rule_words import field_in_words, row_in_words
from wcsim.scenario.text.catalog import SECTIONS
from wcsim.studies.core.describing import Description, describe
from wcsim.studies.core.panel import PLAYER_COUNTS

ByCount = Mapping[int, Stated | None]
Stating = Callable[[Scenario], Stated | None]
# The rulebook has them as options, so switching one on adds a rule.
_OPTIONAL = ("rules.craps", "rules.civil_war", "rules.migration")


class RuleChange(StrEnum):
    NEW = "new"
    CHANGED = "changed"
    DROPPED = "dropped"


@dataclass(frozen=True)
class ChangedRule:
    """`topic` is the same for the same rule, whichever versions are compared."""

    topic: str
    kind: RuleChange
    text: str


def rule_sentences(say: Writer, described: Description) -> list[str]:
    """Such as: New rule: After 80 minutes, the round is played to its end."""
    return [sentence_of(say, each) for each in changed_rules(say, described)]


def sentence_of(say: Writer, rule: ChangedRule) -> str:
    return f"{say(f'rule.kind.{rule.kind}')}: {rule.text}"


def changed_rules(
    say: Writer, described: Description, *, for_print: bool = False
) -> list[ChangedRule]:
    """A setting that nothing plays with, such as the start of a rise that is off, is left out.

    `for_print`, a rule has nothing of the old one, and the designer's own text stands alone.
    """
    old, new, found = described.old, described.new, []
    for key in described.settings:
        match key.split("."):
            case ["fields", position]:
                found.append(_field(say, old, new, int(position)))
            case ["news", *_]:
                continue
            case _:
                found.append(
                    _by_count(say, described, key, _stating(say, described, key), for_print)
                )
    for title in _titles_by_count(described):
        copies = partial(news_stated, say, title=title)
        found.append(_by_count(say, described, f"news:{title}", copies, for_print))
    return [*filter(None, found), *_rows(say, old, new, for_print)]


def against_the_rulebook(scenario: Scenario) -> Description:
    """From the rulebook's rules on the same board and cards, to this version."""
    plain = {name: model() for name, model in SECTIONS.items() if name != "analysis"}
    plain["oceans"] = plain["oceans"].model_copy(update={"fees": scenario.oceans.fees})
    board = tuple(field.model_copy(update={"effect": ()}) for field in scenario.board)
    rest = {"piles": type(scenario.piles)(), "house_rules": (), "players": {}, "board": board}
    return describe(scenario.model_copy(update={**plain, **rest}), scenario)


def _stating(say: Writer, described: Description, key: str) -> Stating:
    if key == "rules.victory" and "rules.portfolio_rounds" in described.settings:
        return partial(victory_stated, say)
    return partial(setting_stated, say, key=key)


def _titles_by_count(described: Description) -> list[str]:
    """Of the News cards whose copies differ by player count. A key knows them by their number."""
    titles = [
        each.news[int(key.split(".")[1]) - 1].title
        for each in (described.old, described.new)
        for key in described.settings
        if key.startswith("news.") and any(key in values for values in each.players.values())
    ]
    kept = {card.title for card in described.new.news}
    return [title for title in dict.fromkeys(titles) if title in kept]


def _by_count(
    say: Writer, described: Description, topic: str, state: Stating, for_print: bool
) -> ChangedRule | None:
    """One rule, however many player counts have a value of their own."""
    old, new = (
        {count: state(each.for_players(count)) for count in PLAYER_COUNTS}
        for each in (described.old, described.new)
    )
    changed = [count for count in PLAYER_COUNTS if old[count] != new[count]]
    if not changed:
        return None
    if not any(new.values()):
        before = _with_exceptions(say, old, state(described.old), {})
        return ChangedRule(topic, RuleChange.DROPPED, before)
    is_new = not any(old.values()) or (
        topic in _OPTIONAL and not any(_is_on(described.old, topic, n) for n in PLAYER_COUNTS)
    )
    usual, earlier = state(described.new), {} if for_print else old
    if usual == state(described.old) and all(new[count] for count in changed):
        text = _for_some(say, {count: new[count] for count in changed}, earlier)
    else:
        text = _with_exceptions(say, new, usual, earlier)
    return ChangedRule(topic, RuleChange.NEW if is_new else RuleChange.CHANGED, text)


def _is_on(scenario: Scenario, key: str, players: int) -> bool:
    return bool(getattr(scenario.for_players(players).rules, key.removeprefix("rules.")))


def _groups(stated: ByCount) -> dict[Stated | None, list[int]]:
    groups: dict[Stated | None, list[int]] = {}
    for count, each in stated.items():
        groups.setdefault(each, []).append(count)
    return groups


def _with_exceptions(say: Writer, stated: ByCount, usual: Stated | None, old: ByCount) -> str:
    groups = _groups(stated)
    if usual is None or usual not in groups:
        return _for_some(say, {count: each for count, each in stated.items() if each}, old)
    first = _instead(say, usual, [old.get(count) for count in groups.pop(usual)])
    return " ".join([first, *_exceptions(say, usual, groups)])


def _for_some(say: Writer, stated: ByCount, old: ByCount) -> str:
    """A rule that only these player counts play with."""
    groups = _groups(stated)
    first = next(iter(groups))
    assert first is not None
    counts = groups.pop(first)
    text = _instead(say, first, [old.get(count) for count in counts])
    if len(counts) < len(PLAYER_COUNTS):
        text = say("rule.players.only", players=say.counts(counts, "or"), rule=text)
    return " ".join([text, *_exceptions(say, first, groups)])


def _instead(say: Writer, stated: Stated, before: list[Stated | None]) -> str:
    """With the old figure, where one figure is all that changes."""
    old = before[0]
    if len(set(before)) > 1 or not old or old == stated or not _is_alike(old, stated):
        return stated.sentence
    return say("rule.instead", rule=stated.sentence.removesuffix("."), old=old.figure)


def _is_alike(one: Stated, other: Stated) -> bool:
    return bool(one.figure and other.figure) and one.frame == other.frame


def _exceptions(
    say: Writer, usual: Stated, groups: Mapping[Stated | None, list[int]]
) -> Iterator[str]:
    figures: list[str] = []
    sentences = []
    for stated, counts in groups.items():
        players = say.counts(counts, "or")
        if stated is None:
            sentences.append(say("rule.players.off", players=players))
        elif _is_alike(stated, usual):
            form = "next" if figures else "first"
            figures.append(say(f"rule.players.{form}", players=players, value=stated.figure))
        else:
            sentences.append(say("rule.players.only", players=players, rule=stated.sentence))
    if figures:
        yield "; ".join(figures) + "."
    yield from sentences


def _field(say: Writer, old: Scenario, new: Scenario, position: int) -> ChangedRule | None:
    before, after = (x.board[position] if position < len(x.board) else None for x in (old, new))
    topic = f"fields.{position}"

    def effect(field: BoardField | None, scenario: Scenario) -> str:
        if field is None or not field.effect:
            return ""
        return say.language.worded(field_in_words(field, scenario.board))

    if now := effect(after, new):
        is_new = before is None or (before.kind == Kind.EFFECT and not before.effect)
        return ChangedRule(topic, RuleChange.NEW if is_new else RuleChange.CHANGED, now)
    names = [field_named(say, each) if each else "" for each in (before, after)]
    if names[0] == names[1]:
        return (
            ChangedRule(topic, RuleChange.DROPPED, gone) if (gone := effect(before, old)) else None
        )
    form = "gone" if after is None else "added" if before is None else "other"
    text = say(f"rule.field.{form}", position=position, old=names[0], new=names[1])
    return ChangedRule(topic, RuleChange.CHANGED, text)


def _rows(say: Writer, old: Scenario, new: Scenario, for_print: bool) -> Iterator[ChangedRule]:
    """A new row replaces one that goes and has its name, or its trigger and no name."""

    def words(rule: HouseRule, scenario: Scenario) -> str:
        return say.language.worded(row_in_words(rule, scenario, for_print))

    gone = _only_in(old, new)
    # The set-up comes first, since later rules build on it.
    for rule in sorted(_only_in(new, old), key=lambda each: each.when != Trigger.SETUP):
        kind, text = RuleChange.NEW, words(rule, new)
        alike = [x for x in gone if rule.name and x.name == rule.name]
        alike += [x for x in gone if (x.when, x.place, x.name) == (rule.when, rule.place, "")]
        if alike:
            gone.remove(alike[0])
            kind = RuleChange.CHANGED
            text = text if for_print else say("rule.replaces", rule=text, old=words(alike[0], old))
        yield ChangedRule(repr(rule.unnamed), kind, text)
    for rule in gone:
        yield ChangedRule(f"gone:{rule.unnamed!r}", RuleChange.DROPPED, words(rule, old))


def _only_in(one: Scenario, other: Scenario) -> list[HouseRule]:
    """By how they play. A row that is there twice applies twice."""
    matched, rows = Counter(each.unnamed for each in other.house_rules), []
    for rule in one.house_rules:
        matched[rule.unnamed] -= 1
        rows += [rule] * (matched[rule.unnamed] < 0)
    return rows
