"""What a designer's own rules add to the stakes of a war or an influence."""

from collections.abc import Iterable

from wcsim.message import Message
from wcsim.scenario.model.house_rules import HouseRule, Trigger
from wcsim.scenario.model.news import Effect, Step, Thing, Who
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.words import Kind


def rules_at(scenario: Scenario, kind: Kind, *triggers: Trigger) -> dict[int, HouseRule]:
    """By their number."""
    fields = [field for field in scenario.board if field.kind == kind]
    return {
        number: rule
        for number, rule in enumerate(scenario.house_rules, 1)
        if rule.when in triggers and any(field.is_at(rule.place) for field in fields)
    }


def gain_of_capture(scenario: Scenario, corpz_value: int) -> tuple[int, list[int]]:
    """In b, what the rules give a conqueror over one who pays; and the rules that have no sum."""
    cities = [field for field in scenario.board if field.kind == Kind.CITY]
    triggers, gain, left_out = (Trigger.CONQUERS, Trigger.PAYS_FEE, Trigger.LOSES_CITY), 0, []
    for number, rule in rules_at(scenario, Kind.CITY, *triggers).items():
        is_sure = not rule.conditions and all(city.is_at(rule.place) for city in cities)
        if not all(map(_is_own_sum, rule.steps)):
            left_out.append(number)
        elif rule.when == Trigger.LOSES_CITY:
            continue  # it is the defender's
        elif is_sure:
            worth = sum(
                x.amount * (corpz_value if x.thing == Thing.CORPZ else 1) for x in rule.steps
            )
            gain += worth if rule.when == Trigger.CONQUERS else -worth
        else:
            left_out.append(number)
    return gain, left_out


def not_counted(numbers: Iterable[int]) -> list[str]:
    listed = ", ".join(map(str, numbers))
    return [Message("remark.rules_not_counted", numbers=listed)] if listed else []


def _is_own_sum(step: Step) -> bool:
    is_own = step.effect == Effect.CHANGE and step.target.who == Who.DRAWER
    return is_own and step.thing in (Thing.MONEY, Thing.CORPZ)
