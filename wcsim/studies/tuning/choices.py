"""Up to three proposals, from no reprint to the best found. A larger one must earn its cards."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

import pandas as pd

from wcsim.message import Message, joined
from wcsim.result import put_messages, titled
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.targets import CARD_METRICS, Metric
from wcsim.studies.measuring import card_table
from wcsim.studies.tuning.goals import Goals
from wcsim.studies.tuning.limits import Values, Wishes, card_of, numbers_of
from wcsim.studies.tuning.proposals import Space, cards_in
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
    unmet: list[tuple[Metric, int]]
    shortfall: float
    left_out_of_line: list[str]

    @property
    def scenario(self) -> Scenario:
        return self.space.build(self.changes)

    def beats(self, smaller: "Choice", goals: Goals) -> bool:
        if len(self.unmet) != len(smaller.unmet):
            return len(self.unmet) < len(smaller.unmet)
        return self.shortfall < smaller.shortfall - goals.least_gain


def _spaces(whole: Space) -> Iterator[tuple[Size, Space]]:
    scenario, wishes = whole.scenario, whole.wishes

    def at_most(cards: int) -> Wishes:
        vary = [x for x in wishes.vary if len(cards_in(numbers_of(scenario, x.key))) <= cards]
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
    match = searcher.fresh(space.build(changes))[searcher.match.players]
    table = card_table(searcher.runner, match, searcher.match)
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


def _checked(searcher: Searcher, choices: list[Choice], games: float) -> list[Choice]:
    """On the same fresh dice."""
    goals, found = searcher.goals, []
    played = searcher.play([each.scenario for each in choices], games)
    for choice, (measures, _) in zip(choices, played, strict=True):
        unmet = goals.unmet(measures)
        if choice.left_out_of_line:
            unmet += [(x, searcher.match.players) for x in CARD_METRICS if x in goals.pursued][:1]
        found.append(replace(choice, unmet=unmet, shortfall=goals.shortfall(measures, room=False)))
    return found


def find_choices(searcher: Searcher, whole: Space, games: float) -> list[Choice]:
    """The smallest first. The last is the one to take; it may be to change nothing."""
    goals = searcher.goals
    spaces = [x for x in _spaces(whole) if x[0] != Size.FEW_CARDS or searcher.can_search(games / 4)]
    unmet, shortfall = goals.unmet(goals.start), goals.shortfall(goals.start, room=False)
    choices = [Choice(Size.NO_REPRINT, whole, {}, unmet, shortfall, [])]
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
            choices = [
                x for x in choices if len(cards_in(x.changes)) < len(cards_in(choice.changes))
            ]
            choices.append(choice)
        is_open = bool(choice.left_out_of_line)
    return [each for each in choices if each.changes] or choices


def choices_table(choices: list[Choice], counts: int) -> pd.DataFrame:
    def missed(metric: Metric, players: int) -> Message:
        return Message(
            "cell.unmet_with" if counts > 1 else "cell.unmet", metric=metric.value, players=players
        )

    table = pd.DataFrame(
        {
            "choice": [each.size.value for each in choices],
            "cards": [len(cards_in(each.changes)) for each in choices],
            "settings": [sum(not card_of(key) for key in each.changes) for each in choices],
        }
    )
    unmet = [joined((missed(*x) for x in each.unmet), ", ") or None for each in choices]
    put_messages(table, "still_missed", unmet)
    return titled(table, "choices")
