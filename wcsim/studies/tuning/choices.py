"""Up to three proposals, from no reprint to the best found. A larger one must earn its cards."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

import pandas as pd

from wcsim.message import Message, joined
from wcsim.result import put_messages, titled
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.targets import CARD_METRICS, Metric
from wcsim.studies.core.describing import describe
from wcsim.studies.core.judging import Standing, assess
from wcsim.studies.core.panel import Table, table_of, tables_in_words
from wcsim.studies.core.playing import ByTable
from wcsim.studies.core.shortfall import Goals
from wcsim.studies.tuning.limits import Values, Wishes, numbers_of
from wcsim.studies.tuning.proposals import Space
from wcsim.studies.tuning.searching import Searcher
from wcsim.studies.worth.repricing import find_extremes, repriced_together

# A few cards are this part of the properties.
_FEW = 1 / 5
# Parts of one choice's games.
_PRICING, _REFINING, _CHECKING = 0.4, 0.1, 0.12
_FINDING, _TOGETHER = 0.75, 0.1  # of the pricing


class Size(StrEnum):
    """Also the name of the folder that it is saved in."""

    NO_REPRINT = "no-reprint"
    FEW_CARDS = "few-cards"
    BEST = "best"


@dataclass(frozen=True)
class Choice:
    """`unmet` and `shortfall` are from dice that its search did not use."""

    size: Size
    space: Space
    changes: Values
    unmet: list[tuple[Metric, Table]]
    shortfall: float
    left_out_of_line: list[str]

    @property
    def scenario(self) -> Scenario:
        return self.space.build(self.changes)

    @property
    def cards(self) -> int:
        return len(describe(self.space.scenario, self.scenario).cards)

    def beats(self, smaller: "Choice", goals: Goals) -> bool:
        if len(self.unmet) != len(smaller.unmet):
            return len(self.unmet) < len(smaller.unmet)
        return self.shortfall < smaller.shortfall - goals.least_gain


def _spaces(whole: Space) -> Iterator[tuple[Size, Space]]:
    scenario, wishes = whole.scenario, whole.wishes

    def at_most(cards: int) -> Wishes:
        vary = [x for x in wishes.vary if len(whole.cards_in(numbers_of(scenario, x.key))) <= cards]
        return replace(wishes, vary=vary, max_cards=cards)

    if at_most(0).vary:
        yield Size.NO_REPRINT, Space(scenario, at_most(0))
    if 0 < (few := round(_FEW * len(scenario.properties))) <= whole.most_cards / 2:
        yield Size.FEW_CARDS, Space(scenario, at_most(few))
    if whole.most_cards:
        yield Size.BEST, whole


def _reprice(searcher: Searcher, space: Space, changes: Values, games: float) -> list[str]:
    """Gives must-buy and dead cards their fair price. Returns those for which no card remains."""
    searcher.runner.stage = Message("stage.repricing")
    table = searcher.fresh().but(scenario=space.build(changes)).for_cards()
    pursued = [each for each in CARD_METRICS if each in searcher.goals.pursued]
    finding, checking = (max(int(games * part), 1) for part in (_FINDING, _TOGETHER))
    prices, names = find_extremes(searcher.runner, table, pursued, finding)
    rows = repriced_together(searcher.runner, table, prices, names, checking)
    return space.reprice(dict(zip(rows["position"], rows["proposed"], strict=True)), changes)


def _search(searcher: Searcher, size: Size, space: Space, games: float) -> Choice:
    goals, left = searcher.goals, []
    space.rank_cities(searcher.cities)
    judges_cards = any(each in goals.pursued for each in CARD_METRICS)
    searcher.runner.stage = Message("stage.targets")
    searching = 1 - _CHECKING - _REFINING - _PRICING * judges_cards
    point = searcher.meet_targets(space, games * searching)
    if judges_cards:
        left = _reprice(searcher, space, space.changes(point), games * _PRICING)
    searcher.runner.stage = Message("stage.refining")
    changes = space.changes(searcher.refine(space, point, games * _REFINING))
    return Choice(size, space, changes, [], 0, left)


def _judged(choice: Choice, searcher: Searcher, played: ByTable) -> Choice:
    """A target that is open counts as unmet if its estimate lies outside."""
    goals, judged = searcher.goals, assess(searcher.match, played.values())
    unmet = [
        (metric, table)
        for metric in goals.pursued
        for table, each in played.items()
        if (standing := judged.at(table, metric)) == Standing.MISSED
        # Noise alone makes a gap between seats.
        or (standing == Standing.UNCLEAR and metric != Metric.SEAT_GAP and each.excess(metric) > 0)
    ]
    if choice.left_out_of_line:
        cards = table_of(searcher.match.for_cards())
        unmet += [(each, cards) for each in CARD_METRICS if each in goals.pursued][:1]
    return replace(choice, unmet=unmet, shortfall=goals.shortfall(played, room=False).value)


def _checked(searcher: Searcher, choices: list[Choice], games: float) -> list[Choice]:
    """On the same fresh dice, and with experts who have learned each."""
    played = searcher.play([each.scenario for each in choices], games, learns=True)
    return [_judged(choice, searcher, each) for choice, each in zip(choices, played, strict=True)]


def find_choices(searcher: Searcher, whole: Space, games: float) -> list[Choice]:
    """The smallest first. The last is the one to take; it may be to change nothing."""
    goals = searcher.goals
    spaces = [x for x in _spaces(whole) if x[0] != Size.FEW_CARDS or searcher.can_search(games / 4)]
    choices = [_judged(Choice(Size.NO_REPRINT, whole, {}, [], 0, []), searcher, goals.start)]
    # Only an experiment can tell whether the cards are in order.
    is_open = any(each in goals.pursued for each in CARD_METRICS)
    shares = sum(1 + (size == Size.BEST) for size, _ in spaces)
    for size, space in spaces:
        if not (is_open or choices[-1].unmet):
            break
        own = games * (1 + (size == Size.BEST)) / shares
        found = _search(searcher, size, space, own)
        last, choice = _checked(searcher, [choices[-1], found], own * _CHECKING)
        fewer_left = len(choice.left_out_of_line) < len(last.left_out_of_line)
        mends_cards = bool(space.repriced) and (fewer_left or not last.changes)
        if choice.changes and (choice.beats(last, goals) or mends_cards):
            choices = [*(each for each in choices if each.cards < choice.cards), choice]
        is_open = bool(choice.left_out_of_line)
    return [each for each in choices if each.changes] or choices


def _unmet_in_words(choice: Choice, is_one_table: bool) -> str | None:
    tables: dict[Metric, list[Table]] = {}
    for metric, table in choice.unmet:
        tables.setdefault(metric, []).append(table)
    key = "cell.unmet" if is_one_table else "cell.unmet_with"
    parts = (Message(key, metric=x.value, tables=tables_in_words(at)) for x, at in tables.items())
    return joined(parts, ", " if is_one_table else ". ") or None


def choices_table(choices: list[Choice], tables: int) -> pd.DataFrame:
    table = pd.DataFrame(
        {
            "choice": [each.size.value for each in choices],
            "cards": [each.cards for each in choices],
            "settings": [describe(x.space.scenario, x.scenario).rules for x in choices],
        }
    )
    unmet = [_unmet_in_words(each, tables == 1) for each in choices]
    put_messages(table, "still_missed", unmet)
    return titled(table, "choices")
