"""A watched game as plain data. `templates/replay.js` describes its keys, and plays it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from wcsim.engine.state.choices import NOBODY, NONE
from wcsim.engine.state.events import Event
from wcsim.report.replay.decisions import is_worth_telling, weighing_of
from wcsim.report.replay.facts import ARRIVALS, numbers_of
from wcsim.report.replay.narration import Line
from wcsim.report.replay.sentences import Sentences
from wcsim.runner.one_game.replay import Replay
from wcsim.runner.one_game.watching import Decision, Step

# What a turn is remembered for, the weightiest first. A payment counts only between players.
_HEADLINES = (
    *(Event.FAULT, Event.OUT, Event.WIN, Event.CONQUER, Event.NEWS, Event.PAY, Event.JACKPOT),
    *(Event.AUCTION_WON, Event.BUY, Event.TAKE_OVER, Event.STRIKE_RESULT, Event.CRISIS),
    *(Event.PLACE, Event.LOSE_CORPZ, Event.FIELD_EFFECT, Event.FEES_RISE, Event.CRUISE),
    *(Event.DECLINE, Event.CANNOT_AFFORD, Event.LEADER_CARD, Event.ROLL, Event.MISS_TURN),
)
_WEIGHTS = {event.word: len(_HEADLINES) - rank for rank, event in enumerate(_HEADLINES)}


class Timeline:
    """A long game says the same things often, so each text is stored once and then numbered."""

    def __init__(self, replay: Replay, lines: Sequence[Line], words: Sentences) -> None:
        self._replay, self._words = replay, words
        self._numbers: dict[str, int] = {}
        self._lines: dict[int, list[Line]] = defaultdict(list)
        for line in lines:
            if line.event != "round":
                self._lines[line.step].append(line)

    def data(self, steps: Sequence[Step]) -> dict[str, Any]:
        turns = [self._turn(number, steps) for number in range(len(steps))]
        return {"turns": turns, "texts": list(self._numbers)}

    def headline(self, step: int) -> Line | None:
        """Of equal ones the last, such as the move that ends a buying turn."""
        return max(reversed(self._lines[step]), key=_weight, default=None)

    def _text(self, text: str) -> int:
        return self._numbers.setdefault(text, len(self._numbers))

    def _turn(self, number: int, steps: Sequence[Step]) -> dict[str, Any]:
        step, before = steps[number], steps[number - 1] if number else None
        turn = self._replay.turns[number - 1] if number else None
        places = {each.field for line in self._lines[number] for each in line.run} - {NONE}
        headline = self.headline(number) if number else None
        return {
            "round": turn.round if turn else 0,
            "mover": turn.mover if turn else NOBODY,
            "headline": self._text(headline.sentence if headline else ""),
            "visited": self._visited(number),
            "story": list(self._story(number, step.decisions)),
            "places": sorted(places),
            "players": _changes(step.players, before.players if before else ()),
            "fields": _changes(step.fields, before.fields if before else ()),
            "pot": step.pot,
            # With fewer digits, the page would round to another percent than the turning points.
            "chances": [round(chance, 6) for chance in step.chances],
        }

    def _visited(self, step: int) -> int:
        """Where the mover's move ended, or NONE."""
        runs = (line.run for line in reversed(self._lines[step]) if line.run)
        return next((run[0].field for run in runs if run[0].event in ARRIVALS), NONE)

    def _story(self, step: int, decisions: Sequence[Decision]) -> Iterator[dict[str, Any]]:
        """Each decision stands before the sentence that tells what came of it."""
        waiting, told = [each for each in reversed(decisions) if is_worth_telling(each)], 0
        for line in self._lines[step]:
            told += len(line.run)
            while waiting and waiting[-1].events_before < told:
                yield self._decision(waiting.pop())
            yield self._sentence(line)
        if not any(line.event == Event.FAULT.word for line in self._lines[step]):
            yield from map(self._decision, reversed(waiting))

    def _sentence(self, line: Line) -> dict[str, Any]:
        numbers = numbers_of(line.run) if line.run else {}
        dice = {name: numbers[name] for name in ("dice", "defence_dice") if name in numbers}
        seat = NOBODY if line.seat is None else line.seat
        return {"seat": seat, "text": self._text(line.sentence)} | dice

    def _decision(self, decision: Decision) -> dict[str, Any]:
        question, basis, answers, others = weighing_of(decision, self._words)
        listed = [[self._text(x.words), self._text(x.lag), int(x.is_played)] for x in answers]
        weighed = {"basis": self._text(basis), "answers": listed, "others": others}
        return {"seat": decision.seat, "text": self._text(question), "weighed": weighed}


def _weight(line: Line) -> int:
    is_to_bank = line.event == Event.PAY.word and line.run[-1].second == NOBODY
    return _WEIGHTS[Event.DECLINE.word] if is_to_bank else _WEIGHTS.get(line.event, 0)


def _changes(now: Sequence[object], before: Sequence[object]) -> dict[int, object]:
    return {index: x for index, x in enumerate(now) if not before or x != before[index]}
