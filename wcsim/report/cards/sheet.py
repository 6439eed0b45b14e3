"""The sheet behind the cards: what to swap, the setup, and what the box must hold."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from wcsim.report.sections.rule_sentences import field_named, setting_stated
from wcsim.report.sections.writer import Writer
from wcsim.scenario.faces import NEWS, Face, news_faces, versions
from wcsim.scenario.model.news import Who
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.words import Stoxx
from wcsim.scenario.swaps import Swap
from wcsim.scenario.text.catalog import SETTINGS


@dataclass(frozen=True)
class Part:
    title: str
    lines: Sequence[str]


def _part(say: Writer, key: str, lines: Sequence[str], **values: object) -> list[Part]:
    return [Part(say(f"cards.sheet.{key}", **values), lines)] if lines else []


def swap_parts(say: Writer, swaps: Sequence[Swap], baseline: Scenario) -> list[Part]:
    out = [_copies(say, *each) for swap in swaps for each in swap.take_out.items()]
    new: Counter[str] = Counter()
    for swap in swaps:
        new.update(face.name for face in swap.put_in.elements())
    return [
        *_part(say, "take_out", out, name=baseline.name),
        *_part(say, "put_in", [_times(say, *each) for each in new.items()]),
    ]


def _times(say: Writer, name: str, count: int) -> str:
    return name if count == 1 else say("cards.sheet.times", count=count, name=name)


def _copies(say: Writer, face: Face, count: int) -> str:
    """News cards may share a title, so their text goes with it."""
    if face.kind == NEWS:
        return say("cards.sheet.news", count=count, name=face.name, text=" ".join(face.text))
    return say("cards.sheet.property", name=face.name, position=face.position)


def reference(say: Writer, scenario: Scenario, on_rule_card: Collection[str]) -> list[Part]:
    """What a table needs in any version."""
    start = [
        _with_source(say, scenario, key)
        for key in SETTINGS
        if key.startswith("start.") and key not in on_rule_card
    ]
    others = (field for field in scenario.board if not field.is_property)
    fields = [f"{field.position}\u00a0{field_named(say, field)}" for field in others]
    board = say("cards.sheet.fields", count=len(scenario.board), fields=fields)
    return [
        *_part(say, "start", start),
        *_part(say, "board", [board]),
        *_part(say, "reading", list(_reading(say, scenario))),
    ]


def _with_source(say: Writer, scenario: Scenario, key: str) -> str:
    stated, source = setting_stated(say, scenario, key), SETTINGS[key].source_in(scenario)
    assert stated is not None
    return f"{stated.sentence.removesuffix('.')} ({say.word('source', source.word)})."


def fixed_pieces(say: Writer, scenario: Scenario, counts: Sequence[int]) -> list[str]:
    """What the rules alone settle, as much as any of these player counts needs."""
    tables = [scenario.for_players(count) for count in counts]
    dice: Counter[tuple[str, int]] = Counter()
    for each in tables:
        rules, largest = each.rules, max(field.slots for field in each.board)
        dice |= {
            ("move", rules.move_die): each.house.move_dice,
            ("border", rules.border_die): max(rules.border_dice, rules.air_corpz),
            ("combat", rules.combat_die): 2 * min(largest, rules.combat_dice_cap or largest),
        }
    piles = {
        name: max(sum(getattr(each.piles, name).values()) for each in tables)
        for name in ("leader", "general")
    }
    cards = say(
        "cards.box.cards",
        properties=len(scenario.properties),
        news=news_faces(say.language.wording, scenario).total(),
        leaders=piles["leader"],
        generals=piles["general"],
    )
    is_assumed = all(each.piles == type(each.piles)() for each in tables)
    supply = max(each.stoxx.supply for each in tables)
    listed = [say(f"cards.box.die.{use}", count=n, sides=sides) for (use, sides), n in dice.items()]
    return [
        f"{cards} {say('cards.box.piles_assumed')}" if is_assumed else cards,
        say("cards.box.tokens", leaders=max(counts), stoxx=supply * len(Stoxx), each=supply),
        say("cards.box.dice", dice=say.listed(listed, len(listed))),
    ]


def _reading(say: Writer, scenario: Scenario) -> Iterator[str]:
    """How wcsim plays the cards, where they leave it open."""
    yield say("cards.reading.city")
    yield say("cards.reading.stoxx")
    tables = versions(scenario)
    if any(card.count for each in tables for card in each.news):
        yield say("cards.reading.news")
    steps = (step for each in tables for step in each.all_steps)
    if any(step.target.who in (Who.GROUP_A, Who.GROUP_B) for step in steps):
        yield say("cards.reading.groups")
