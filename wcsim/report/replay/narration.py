"""Tells one game line by line, in one language."""

from collections.abc import Iterator
from typing import NamedTuple

from wcsim.engine.state.events import Event
from wcsim.report.language import Language
from wcsim.report.replay.facts import Run, runs_of
from wcsim.report.replay.sentences import Sentences
from wcsim.runner.one_game.replay import Replay, Turn
from wcsim.scenario.model.scenario import Scenario

_MOVES = {Event.ROLL, Event.LEADER_CARD}
_TURN_BEGINS = {*_MOVES, Event.CRUISE, Event.MISS_TURN}
_BEFORE_TURN = {Event.RULE, Event.RULE_ROLL, Event.FEES_RISE, Event.FEE_CHANGE_ENDS}
_BEFORE_TURN |= {Event.PLACE, Event.BORDER_DIE, Event.GENERAL_CARD}  # for dealt cities
_AFTER_NEWS = {Event.WIN, Event.TIME_UP, Event.RULE, Event.RULE_ROLL}


class Line(NamedTuple):
    """`seat` counts from 0, and `purse` is that player's cash and army afterwards."""

    step: int  # 0 for the deal, and then one for each turn, missed or not
    round: int
    event: str
    sentence: str
    text: str  # indented, and with the purse if it has changed
    seat: int | None = None
    purse: tuple[int, int] | tuple[None, None] = None, None
    run: Run = ()


def narrate(scenario: Scenario, replay: Replay, language: Language) -> list[Line]:
    return list(_Narrator(scenario, replay, language).lines())


class _Narrator:
    def __init__(self, scenario: Scenario, replay: Replay, language: Language) -> None:
        self.replay, self.words = replay, Sentences(scenario, language)
        # What the reader was last told that each seat has.
        start, extras = scenario.start, (*scenario.house.seat_cash, *[0] * len(replay.bots))
        self.purses = [(start.cash + extra, start.corpz) for extra in extras[: len(replay.bots)]]
        self.step = self.round = 0

    def lines(self) -> Iterator[Line]:
        yield from self.deal_lines()
        for turn in self.replay.turns:
            is_first = turn.round != self.round
            self.step, self.round = self.step + 1, turn.round
            if is_first:
                yield self.round_line(turn)
            yield from self.turn_lines(turn)

    def deal_lines(self) -> Iterator[Line]:
        words = self.words
        for seat, bot in enumerate(self.replay.bots):
            (cash, army), group = self.purses[seat], "AB"[self.replay.groups[seat]]
            player = words.name(seat)
            text = words.say(
                "start", player=player, bot=bot.name, group=group, cash=cash, army=army
            )
            yield Line(0, 0, "start", text, text, seat, (cash, army))
            for run in runs_of([each for each in self.replay.deal if each.seat == seat]):
                yield self.line(run, "    ", words.predicate(run))

    def round_line(self, turn: Turn) -> Line:
        words = self.words
        values = ", ".join(
            f"{words.name(seat)} {words.say('money', amount=value)}"
            for seat, value in turn.portfolios.items()
        )
        text = words.say("round", number=turn.round, portfolios=values)
        return Line(self.step, self.round, "round", text, text)

    def turn_lines(self, turn: Turn) -> Iterator[Line]:
        runs, words = runs_of(turn.happenings), self.words
        is_waiting = bool(runs) and runs[0][0].event in _BEFORE_TURN
        for index, run in enumerate(runs):
            event, later = run[0].event, [each[0] for each in runs[index + 1 : index + 2]]
            if event is Event.TRADE_STOXX and later:
                predicate = words.offer(run, later[0].first, later[0].second)
            else:
                predicate = words.predicate(run)
            is_last = not turn.missing and all(each.event in _AFTER_NEWS for each in later)
            if is_last and event in (Event.NEWS, Event.PRINT):
                predicate += words.say("no_change")
            elif event in _MOVES and any(each.event in _MOVES for each in later):
                predicate += words.say("skipped")
            elif event is Event.WIN and len(self.replay.winners) > 1:
                predicate += words.say("tie")
            indent = "" if event is Event.WIN else "    " if index else "  "
            if is_waiting and event in _TURN_BEGINS:
                indent, is_waiting = "  ", False
            yield self.line(run, indent, predicate)
        if turn.missing:
            text = words.say("overflow", count=turn.missing)
            yield Line(self.step, self.round, "overflow", text, f"    {text}")

    def line(self, run: Run, indent: str, predicate: str) -> Line:
        last = run[-1]
        when = self.step, self.round, last.event.word
        if self.words.is_about_table(last):
            return Line(*when, f"{predicate}.", f"{indent}{predicate}.", run=run)
        sentence, purse = f"{self.words.name(last.seat)} {predicate}.", (last.cash, last.army)
        text = indent + sentence
        if self.purses[last.seat] != purse:
            self.purses[last.seat] = purse
            text += self.words.say("purse", cash=last.cash, army=last.army)
        return Line(*when, sentence, text, last.seat, purse, run)
