"""The balance metrics of several matches, on paired seeds, and the variations worth trying."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import StrEnum

from wcsim.analysis.measure import Measures
from wcsim.analysis.metrics import measure
from wcsim.bots.catalogue import find_bot
from wcsim.bots.profiles import FAMILY, STYLES
from wcsim.bots.spec import DEFAULT_BOT, LEARNED
from wcsim.errors import InputError
from wcsim.message import Message
from wcsim.option_names import option_name
from wcsim.runner.match import DEFAULT_SEED, Match
from wcsim.runner.runner import Runner
from wcsim.scenario.model.limits import MAX_PLAYERS, MIN_PLAYERS
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.targets import CARD_METRICS, Metric
from wcsim.scenario.overrides.apply import apply_overrides
from wcsim.scenario.overrides.override import Override
from wcsim.scenario.text.cells import Cell
from wcsim.scenario.text.names import advice
from wcsim.studies.learning_luck import measure_adapted
from wcsim.studies.players.tournament import play_styles
from wcsim.studies.worth.buy_edge import measure_edges

# The ways in which the rulebook can also be read.
_READINGS: dict[str, tuple[Cell, ...]] = {
    "rules.placement_source": ("army", "bank"),
    "rules.air_strike": ("trade", "fight", "free"),
    "rules.defender_cards": (True, False),
    "rules.combat_dice_cap": (0, 3),
    "rules.bank_pays_creditor": (True, False),
}
# By the label that each has in tables.
READINGS = {
    str(Override(key, value)): Override(key, value)
    for key, values in _READINGS.items()
    for value in values
}
_COSTLY = (Metric.STYLE_DOMINANCE, Metric.DECIDED_SHARE, *CARD_METRICS)
PLAYER_COUNTS = range(MIN_PLAYERS, MAX_PLAYERS + 1)
# A first evening, our usual bots, and players who know the board.
TABLES = (FAMILY, DEFAULT_BOT, LEARNED.name)
# The games of the experiment on cards, as a multiple of a plain run's.
_CARD_GAMES = 5


def counts_of(match: Match) -> tuple[int, ...]:
    """The player counts that are judged: those that the game is sold for, and the match's."""
    return tuple(sorted({match.players, *match.scenario.sold_for}))


def with_players(match: Match, players: int) -> Match:
    return match if players == match.players else Variation(Varied.PLAYERS, str(players)).of(match)


def card_table(runner: Runner, match: Match, baseline: Match) -> Match:
    """The table that judges the match's cards. Its learners start from the baseline's."""
    cards = match.for_cards()
    if not cards.learns or match.played.play_fingerprint == baseline.played.play_fingerprint:
        return cards
    return runner.teacher.adapted(cards, baseline, DEFAULT_SEED + 1)


def measure_each(
    runner: Runner,
    matches: Sequence[Match],
    games: int,
    also: Collection[Metric] = (),
    *,
    baseline: Match | None = None,
) -> list[Measures]:
    """Metrics that take games of their own are measured only if they are among `also`.

    With a `baseline`, bots that learn start from what they know of it, and adapt to each match.
    """
    styles, cards = Metric.STYLE_DOMINANCE in also, any(each in also for each in CARD_METRICS)
    runner.expect(len(matches) * games * (1 + styles + _CARD_GAMES * cards))
    if baseline is not None and baseline.learns:
        measured = measure_adapted(runner, baseline, matches, games)
    else:
        measured = [measure(run) for run in runner.play_each(matches, games)]
    for match, measures in zip(matches, measured, strict=True):
        measures |= measure_costly(runner, match, games, also, baseline or matches[0])
    return measured


def measure_costly(
    runner: Runner, match: Match, games: int, metrics: Collection[Metric], baseline: Match
) -> Measures:
    """Those of the metrics that take games of their own."""
    measures: Measures = {}
    if Metric.STYLE_DOMINANCE in metrics:
        measures[Metric.STYLE_DOMINANCE] = play_styles(runner, match, games).dominance()
    if any(each in metrics for each in CARD_METRICS):
        table = card_table(runner, match, baseline)
        measures |= measure_edges(runner, table, _CARD_GAMES * games).measures()
    return measures


def compared_metrics(scenario: Scenario) -> list[Metric]:
    """What a comparison plays extra games for. The cards are slow, and need a stated target."""
    stated = [
        x for x in CARD_METRICS if x in scenario.all_targets and not scenario.only_suggests(x)
    ]
    return [Metric.STYLE_DOMINANCE, *stated]


def parse_metrics(names: str | Sequence[str] | None) -> list[Metric]:
    """Without names, all that one run gives."""
    if names is None:
        return [metric for metric in Metric if metric not in _COSTLY]
    words = [
        each.strip().lower() for each in (names.split(",") if isinstance(names, str) else names)
    ]
    if not words:
        raise InputError.at(option_name("metrics"), "name at least one metric")
    for word in words:
        if word not in set(Metric):
            raise InputError.at(
                option_name("metrics"), f"unknown metric '{word}'; {advice(word, Metric)}"
            )
    return [Metric(word) for word in dict.fromkeys(words)]


class Varied(StrEnum):
    BOTS = "bots"
    PLAYERS = "players"
    READING = "reading"


@dataclass(frozen=True)
class Variation:
    kind: Varied
    value: str

    def __str__(self) -> str:
        return str(self.name)

    @property
    def name(self) -> Message:
        """As tables hold it."""
        return Message(f"cell.variation.{self.kind}", value=self.value)

    @classmethod
    def named(cls, name: str) -> "Variation":
        kind, _, value = name.partition("=")
        if kind in (Varied.BOTS, Varied.PLAYERS):
            return cls(Varied(kind), value)
        return cls(Varied.READING, name)

    def of(self, match: Match) -> Match:
        if self.kind == Varied.BOTS:
            return match.but(bots=(find_bot(self.value),) * match.players)
        if self.kind == Varied.PLAYERS:
            return match.but(bots=(match.bots * MAX_PLAYERS)[: int(self.value)], judge=None)
        return match.but(scenario=apply_overrides(match.scenario, [READINGS[self.value]]))


LEARNERS = Variation(Varied.BOTS, LEARNED.name)


def learners_matter(a: Match, b: Match) -> bool:
    """The other bots do not plan for every house rule, so their verdict on one needs a check."""
    return a.played.extra_rules != b.played.extra_rules and not any(x.learns for x in a.bots)


def variations(
    matches: Sequence[Match], kinds: Sequence[Varied] = tuple(Varied)
) -> list[Variation]:
    """Those that change every one of the matches, and so leave what differs between them."""
    sold_for = matches[-1].scenario.sold_for
    every = [
        *([LEARNERS] if learners_matter(matches[0], matches[-1]) else []),
        *(Variation(Varied.BOTS, name) for name in (FAMILY, *STYLES)),
        *(Variation(Varied.PLAYERS, str(count)) for count in sold_for or PLAYER_COUNTS),
        *(Variation(Varied.READING, reading) for reading in READINGS),
    ]
    compared = {
        f"rules.{name}"
        for name, value in matches[0].played.rules
        if any(getattr(match.played.rules, name) != value for match in matches)
    }
    return [
        each
        for each in every
        if each.kind in kinds
        and (each.kind != Varied.READING or READINGS[each.value].key not in compared)
        and each.of(matches[0]) != matches[0]
    ]
