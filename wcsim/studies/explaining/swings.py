"""How far one News card, house rule or field moves the chances to win."""

from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from wcsim.analysis.measure import Measure
from wcsim.bots.spec import LEARNED
from wcsim.engine.state.probes import FIRST_FIELD, FIRST_RULE, Group, Probe
from wcsim.engine.state.tally import CERTAIN
from wcsim.message import Message
from wcsim.runner.experts import PRACTICE
from wcsim.runner.match import Match, fresh_seed
from wcsim.runner.run import Run
from wcsim.runner.runner import Runner
from wcsim.scenario.model.news import Step
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.words import Kind
from wcsim.stats.estimates import Array, Interval, Sample, divide, ratio
from wcsim.studies.explaining.estimating import Gains, corrected, usual_size

NEWS, RULE, FIELD = "news", "rule", "field"


class Event(NamedTuple):
    kind: str
    number: int  # among the scenario's News or rules, from 1; a field's position
    title: Message
    steps: tuple[Step, ...]
    subjects: range  # as the engine counts it; a card has one for each copy


def rule_title(scenario: Scenario, number: int) -> Message:
    name = scenario.house_rules[number - 1].name
    return Message("explain.named_rule" if name else "explain.rule", number=number, name=name)


def events_of(scenario: Scenario) -> list[Event]:
    ends = accumulate(card.count for card in scenario.news)
    events = [
        Event(NEWS, n, Message("change.news", title=x.title), x.steps, range(end - x.count, end))
        for n, (x, end) in enumerate(zip(scenario.news, ends, strict=True), 1)
        if x.count
    ]
    for number, rule in enumerate(scenario.house_rules, 1):
        subjects = range(FIRST_RULE + number - 1, FIRST_RULE + number)
        events.append(Event(RULE, number, rule_title(scenario, number), rule.steps, subjects))
    for field in scenario.board:
        subjects = range(FIRST_FIELD + field.position, FIRST_FIELD + field.position + 1)
        is_jackpot = field.kind == Kind.VACATION and scenario.house.jackpot
        if field.effect or is_jackpot:
            key = "explain.jackpot" if is_jackpot else "explain.field"
            title = Message(key, name=field.name, position=field.position)
            events.append(Event(FIELD, field.position, title, field.effect, subjects))
    return events


@dataclass(frozen=True)
class Swings:
    """Every figure is the mean over all draws, those that do nothing included."""

    events: list[Event]
    run: Run

    def lots(self, blocks: Array) -> Array:
        """By block and event."""
        lots = np.ascontiguousarray(blocks["probes"]["lots"])
        cells = lots.view(np.int64).reshape(*lots.shape, -1)
        sums = [cells[:, each.subjects].sum(axis=1) for each in self.events]
        return np.stack(sums, axis=1).view(lots.dtype)[..., 0]

    def draws(self, blocks: Array) -> Array:
        lots = self.lots(blocks)
        return np.asarray(lots["idle"] + lots["arms"]["lots"].sum(axis=2))

    def _by_model(self, group: Group) -> Sample:
        """The model has seen the event also where it was then undone."""
        arms = self.lots(self.run.blocks)["arms"]
        return ratio(arms["by_model"][..., group].sum(axis=2) / CERTAIN, arms["lots"].sum(axis=2))

    @cached_property
    def _usual(self) -> float:
        return usual_size(self._by_model(Group.FAVOURED).value)

    def gains(self, group: Group) -> Gains:
        lots, draws = self.lots(self.run.all_blocks), self.draws(self.run.all_blocks).sum(axis=0)
        acting = 1 - divide(lots["idle"].sum(axis=0), draws)
        arms = self.lots(self.run.grouped(by_expert=False).blocks)["arms"]
        found = corrected(self._by_model(group), arms, group, self._usual).times(acting)
        # One that never acted has moved nothing. Unless it is blank, a rare draw still may.
        is_blank = np.array([each.kind == NEWS and not each.steps for each in self.events])
        unseen = np.where(is_blank, 0, np.minimum(divide(-np.log(0.025), draws), 1))
        is_still = (acting == 0) | is_blank

        def filled(interval: Interval) -> Interval:
            still = Interval(0, 0 - unseen, unseen)
            return Interval(
                *(np.where(is_still, a, b) for a, b in zip(still, interval, strict=True))
            )

        value, replicates = found.sample.value, found.sample.replicates
        sample = Sample(np.where(is_still, 0, value), np.where(is_still, 0, replicates))
        return Gains(sample, filled(found.interval), filled(found.by_model), filled(found.by_games))

    @cached_property
    def swing(self) -> Gains:
        """What the favoured players gain, and so the others lose."""
        found = self.gains(Group.FAVOURED)
        return found._replace(interval=Interval(*(np.clip(x, 0, 1) for x in found.interval)))


def measure_swings(runner: Runner, match: Match, games: int) -> Swings:
    """At the match's table, where the experts' model looks on."""
    probed = match.but(probe=Probe.EVENTS, judge=LEARNED, seed=fresh_seed(match.seed, "events"))
    run = runner.play(probed, games).grouped(by_expert=True)
    return Swings(events_of(match.played), run)


def news_swing(runner: Runner, match: Match, games: int) -> Measure:
    """The swing of the strongest News card, at the table that judges the cards."""
    nothing = Measure(Sample(0.0, np.zeros(len(PRACTICE))), Interval(0.0, 0.0, 0.0))
    scenario = match.played
    has_field = any(field.kind == Kind.NEWS for field in scenario.board)
    if not (has_field and any(card.count and card.steps for card in scenario.news)):
        return nothing
    return strongest_news(measure_swings(runner, match.for_cards(), games)) or nothing.as_missing()


def strongest_news(swings: Swings) -> Measure | None:
    value, low, high = swings.swing.interval
    cards = [n for n, x in enumerate(swings.events) if x.kind == NEWS and not np.isnan(value[n])]
    if not cards:
        return None
    top = max(cards, key=lambda index: value[index])
    sample = swings.swing.sample[top]
    interval = Interval(float(value[top]), np.fmax.reduce(low[cards]), np.fmax.reduce(high[cards]))
    # Two versions do not share the model's error, so a comparison must allow for both.
    own = sample.interval()
    widening = max(own.low - interval.low, 0), max(interval.high - own.high, 0)
    return Measure(sample, interval, widening=widening)
