"""The mechanics, flows of money and house rules that can be taken away from everybody."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from wcsim.engine.state.choices import Mechanic
from wcsim.message import Message
from wcsim.runner.match import Match
from wcsim.runner.run import Run
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.settings import House
from wcsim.scenario.model.words import Kind
from wcsim.studies.explaining.swings import rule_title
from wcsim.studies.worth.mechanics import REWARDS

# Nobody would take cards that they may not play, so the reward goes with them.
_WITH_REWARD = {
    Mechanic.LEADER_CARDS: Mechanic.BONUS_LEADER_CARDS,
    Mechanic.GENERAL_CARDS: Mechanic.BONUS_GENERAL_CARDS,
}
# Without cities there is no game. The bonus is taken away as a whole, or as a flow of money.
_NO_CAUSES = (Mechanic.CITIES, Mechanic.BONUS_CORPZ, *_WITH_REWARD.values())
# They only refine another house rule.
_DETAILS = ("dealt_cities_cost", "fee_growth_from", "fee_growth_every")


class Cause(NamedTuple):
    key: str
    name: Message
    without: Match


def with_scenario(match: Match, **parts: Any) -> Match:
    """The experts read the new numbers, but have not practised them."""
    return match.but(scenario=match.played.model_copy(update=parts), experts=match.experts)


def with_settings(match: Match, section: str, **values: Any) -> Match:
    changed = getattr(match.played, section).model_copy(update=values)
    return with_scenario(match, **{section: changed})


def forbidding(match: Match, *mechanics: Mechanic) -> Match:
    return match.but(forbidden=tuple(map(int, mechanics)), forbidden_to_all=True)


def _named(key: str, without: Match) -> Cause:
    return Cause(key, Message(f"explain.cause.{key}"), without)


def _mechanics(match: Match, usual: Run) -> Iterator[Cause]:
    """Those that the bots use."""
    uses = usual.blocks["uses"].sum(axis=(0, 1))
    yield _named("bonus", forbidding(match, *REWARDS))
    for mechanic in Mechanic:
        if uses[mechanic] and mechanic not in _NO_CAUSES:
            reward = [_WITH_REWARD[mechanic]] if mechanic in _WITH_REWARD else []
            yield _named(mechanic.word, forbidding(match, mechanic, *reward))


def _money(match: Match) -> Iterator[Cause]:
    scenario = match.played
    unsecured = [
        x.model_copy(update={"mortgage": 0}) if x.is_property else x for x in scenario.board
    ]
    yield _named("news", with_scenario(match, news=()))
    yield _named("loans", with_settings(match, "debt", loan=0))
    yield _named("corpz_sales", with_settings(match, "debt", corpz_sale=0))
    yield _named("mortgages", with_scenario(match, board=tuple(unsecured)))
    yield _named("bank_pays_creditor", with_settings(match, "rules", bank_pays_creditor=False))


def _without_effect(scenario: Scenario, name: str) -> tuple[object, ...]:
    return tuple(
        x.model_copy(update={"effect": ()}) if x.name == name else x for x in scenario.board
    )


def _house_rules(match: Match) -> Iterator[Cause]:
    scenario = match.played
    for name, usual in House():
        if getattr(scenario.house, name) != usual and name not in _DETAILS:
            key, without = f"house.{name}", with_settings(match, "house", **{name: usual})
            yield Cause(key, Message("explain.cause.setting", key=key), without)
    for index in range(len(rules := scenario.house_rules)):
        without = with_scenario(match, house_rules=rules[:index] + rules[index + 1 :])
        yield Cause(f"house_rules.{index + 1}", rule_title(scenario, index + 1), without)
    for name in dict.fromkeys(x.name for x in scenario.board if x.kind == Kind.EFFECT):
        without = with_scenario(match, board=_without_effect(scenario, name))
        yield Cause(f"fields.{name}", Message("explain.cause.field", name=name), without)


def causes_of(match: Match, usual: Run) -> list[Cause]:
    """Those that the game has. `usual` is a run of it."""
    own, causes = match.played.fingerprint, [*_mechanics(match, usual), *_money(match)]
    return [
        each
        for each in (*causes, *_house_rules(match))
        if each.without.forbidden or each.without.played.fingerprint != own
    ]
