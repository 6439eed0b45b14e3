"""Takes one mechanic, flow of money or house rule away from everybody, and plays whole games."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from wcsim.analysis.measure import Measures, change
from wcsim.analysis.metrics import FEWEST_GAMES, measure
from wcsim.engine.state.choices import Mechanic
from wcsim.message import Message
from wcsim.runner.match import Match
from wcsim.runner.run import Run
from wcsim.runner.runner import Runner
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.settings import House
from wcsim.scenario.model.targets import Metric
from wcsim.scenario.model.words import Kind
from wcsim.stats.estimates import Interval
from wcsim.studies.explaining.swings import rule_title
from wcsim.studies.worth.mechanics import REWARDS

# Nobody would take cards that they may not play, so the reward goes with them.
_WITH_REWARD = {
    Mechanic.LEADER_CARDS: Mechanic.BONUS_LEADER_CARDS,
    Mechanic.GENERAL_CARDS: Mechanic.BONUS_GENERAL_CARDS,
}
# Without cities there is no game.
_NO_CAUSES = (Mechanic.CITIES, *_WITH_REWARD.values())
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
    yield _named("start_cash", with_settings(match, "start", cash=scenario.start.cash // 2))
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


class Measured(NamedTuple):
    by_expert: Measures  # or by the dice, where no experts play
    by_dice: Measures

    @classmethod
    def of(cls, run: Run) -> "Measured":
        usual = measure(run)
        return cls(usual, measure(run.grouped(by_expert=False)) if run.has_experts else usual)


@dataclass(frozen=True)
class Causes:
    games: int
    usual: Measured
    without: list[tuple[Cause, Measured]]

    def effect(self, metric: Metric, without: Measured, comparisons: int = 1) -> Interval:
        """What the cause adds: the game as it is, less the game without it."""
        by_expert, by_dice = (
            change(old[metric], new[metric], comparisons)
            for old, new in zip(without, self.usual, strict=True)
        )
        return by_expert.holding(by_dice)

    def sign(self, metric: Metric, without: Measured) -> int:
        """1 or -1 if the cause surely moves the metric, although so many were looked through."""
        if self.games < FEWEST_GAMES:
            return 0
        usual, by_dice = self.usual.by_dice[metric], without.by_dice[metric]
        sure = self.effect(metric, without).holding(change(by_dice, usual, len(self.without)))
        return int(sure.low > 0) - int(sure.high < 0)

    def ranked(self, metric: Metric) -> list[tuple[Cause, Measured]]:
        """The largest effect first. One that the round cap cuts off counts as its bound."""

        def size(pair: tuple[Cause, Measured]) -> float:
            value, low, high = self.effect(metric, pair[1])
            return float(np.fmax.reduce([low, -high, -1]) if np.isnan(value) else abs(value))

        return sorted(self.without, key=size, reverse=True)


def find_causes(runner: Runner, match: Match, games: int) -> Causes:
    """All on the same dice."""
    match = runner.teacher.taught(match.but(judge=None, pace_doubt=None))
    (usual,) = runner.play_each([match], games)
    causes = [*_mechanics(match, usual), *_money(match), *_house_rules(match)]
    own = match.played.fingerprint
    causes = [x for x in causes if x.without.forbidden or x.without.played.fingerprint != own]
    runs = runner.play_each([each.without for each in causes], games)
    without = [(cause, Measured.of(run)) for cause, run in zip(causes, runs, strict=True)]
    return Causes(games, Measured.of(usual), without)
