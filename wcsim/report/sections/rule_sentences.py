"""One rule of a game, as the rulebook would say it. The words are under `[rule]`."""

from itertools import groupby
from typing import NamedTuple

from wcsim.report.sections.writer import Writer
from wcsim.scenario.model.board import BoardField
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.words import WILD, Kind, Victory
from wcsim.scenario.rule_words import house_in_words
from wcsim.scenario.text.catalog import SETTINGS, as_text


class Stated(NamedTuple):
    """Two sentences with the same `frame` differ in their `figure` alone."""

    sentence: str
    figure: str = ""
    frame: object = None


def setting_stated(say: Writer, scenario: Scenario, key: str) -> Stated | None:
    """None for a house rule that is off."""
    if key.startswith("house.") or key == "stoxx.bank_sells":
        return _house_rule(say, scenario, key)
    if key.startswith("piles."):
        return _pile(say, scenario, key.removeprefix("piles."))
    setting = SETTINGS[key]
    value = setting.value_in(scenario)
    if setting.type.choices:
        return Stated(say(f"rule.{key}.{as_text(value)}", rounds=scenario.rules.portfolio_rounds))
    figure = _figure(say, scenario, key)
    own = {0: "none", 1: "one"}.get(value, "other")
    forms = (f"rule.{key}.{own}", f"rule.{key}.other", f"rule.{key}")
    form = next(each for each in forms if each in say.language.wording)
    sentence = say(form, value=figure)
    if form.endswith(".none"):
        # A cap of 0 is no cap, so that figure cannot stand alone.
        return Stated(sentence)
    return Stated(sentence, figure, key)


def victory_stated(say: Writer, scenario: Scenario) -> Stated | None:
    """Without the rounds, for a list that has them as a rule of their own."""
    if scenario.rules.victory == Victory.PORTFOLIO:
        return Stated(say("rule.rules.victory.after_last_round"))
    return setting_stated(say, scenario, "rules.victory")


def news_stated(say: Writer, scenario: Scenario, title: str) -> Stated:
    copies = str(sum(card.count for card in scenario.news if card.title == title))
    return Stated(say("rule.news", value=copies, title=say.news_title(title)), copies, title)


def field_named(say: Writer, field: BoardField) -> str:
    """With its kind, if its name does not give that away."""
    name = say.translated(f"field.{field.name}", field.name)
    if field.is_property or field.kind == Kind.EFFECT:
        return name
    kind = say(f"cards.field.{field.kind.word}")
    return name if name == kind else f"{name} ({kind})"


def _figure(say: Writer, scenario: Scenario, key: str) -> str:
    kind, value = SETTINGS[key].type, SETTINGS[key].value_in(scenario)
    if kind.is_list:
        return " / ".join(map(say.money, value))
    if kind.is_money:
        return say.money(value)
    return say.language.number(value) + say("number.percent") * kind.counts_percent


def _house_rule(say: Writer, scenario: Scenario, start: str) -> Stated | None:
    """`start` is what the keys of its settings start with."""
    section = start.partition(".")[0]
    rules = {f"{section}.{name}": words for name, words in house_in_words(scenario)}
    main = next((key for key in rules if key.startswith(start)), None)
    if main is None:
        return None
    sentence, kind = say.language.worded(rules[main]), SETTINGS[main].type
    if kind.choices or kind.is_list:
        return Stated(sentence)
    if main == "house.fee_growth_percent":
        # It is the first round that differs by player count.
        house = scenario.house
        first = say("rule.round", number=house.fee_growth_from)
        return Stated(sentence, first, (house.fee_growth_percent, house.fee_growth_every))
    others = [
        x.value_in(scenario) for k, x in SETTINGS.items() if k.startswith(start) and k != main
    ]
    return Stated(sentence, _figure(say, scenario, main), (main, *others))


def _pile(say: Writer, scenario: Scenario, name: str) -> Stated:
    pile: dict[int, int] = getattr(scenario.piles, name)
    if not pile:
        return Stated(say(f"rule.piles.{name}.none"))
    parts = []
    for count, alike in groupby(sorted(pile, key=lambda x: (-pile[x], x == WILD, x)), pile.get):
        faces = list(alike)
        numbers = [face for face in faces if face != WILD]
        is_run = len(numbers) > 2 and numbers[-1] - numbers[0] == len(numbers) - 1
        words = [say.counts(numbers)] if is_run else list(map(str, numbers))
        words += [say(f"rule.piles.{name}.joker")] * (WILD in faces)
        form = "each" if len(faces) > 1 else "single"
        parts.append(say(f"rule.piles.{form}", count=count, faces=say.listed(words, len(words))))
    return Stated(say(f"rule.piles.{name}.other", cards="; ".join(parts)))
