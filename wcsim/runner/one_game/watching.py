"""A replay that also keeps the table after each turn, and what the bots weighed in it."""

from collections.abc import Sequence
from ctypes import c_void_p, cast
from typing import NamedTuple

from wcsim.bots.plugins.views import legal_answers
from wcsim.bots.weighing import Basis, Scores, Weigher
from wcsim.engine.rules.victory import portfolio
from wcsim.engine.state.choices import Topic
from wcsim.engine.state.game import Chair, Game
from wcsim.engine.state.tally import WHOLE_WIN
from wcsim.native.primitives import FAILED, PairFunction
from wcsim.native.records import record_at
from wcsim.runner.match import Match
from wcsim.runner.one_game.replay import Replay, play_logged
from wcsim.runner.workers.chunk import HaltingSimulator


class Decision(NamedTuple):
    events_before: int  # in its turn
    seat: int
    topic: Topic
    field: int
    amount: int
    legal: Sequence[int]
    answer: int
    basis: Basis
    scores: Scores


class Holdings(NamedTuple):
    """One player's. The lists of cards have an item per card."""

    alive: bool
    position: int
    cash: int
    army: int
    portfolio: int
    stoxx: tuple[int, ...]
    leader_cards: tuple[int, ...]
    general_cards: tuple[int, ...]
    has_loan: bool
    turns_to_miss: int


class Holder(NamedTuple):
    """One field's."""

    owner: int
    corpz: int
    active: bool
    fee: int


class Step(NamedTuple):
    """The deal or a turn: its decisions, and the table afterwards."""

    decisions: list[Decision]
    players: list[Holdings]
    fields: list[Holder]
    pot: int
    chances: list[float]  # by seat; none without a win-chance model


def watch_game(match: Match, number: int) -> tuple[Replay, list[Step]]:
    """The first step is the deal, and each turn of the replay has one more."""
    watcher = _Watcher(HaltingSimulator(match))
    return play_logged(watcher.simulator, number, watcher.note_step), watcher.steps


class _Watcher:
    """Sits between the engine and each bot, and passes every answer on unchanged."""

    def __init__(self, simulator: HaltingSimulator) -> None:
        self.simulator, self._weigher = simulator, Weigher()
        self.steps: list[Step] = []
        self._decisions: list[Decision] = []
        self._error: Exception | None = None
        self._callback = PairFunction(self._answer)
        chairs = simulator.room.lineup[: simulator.match.players]
        self._addresses = [chair.address for chair in chairs]
        for chair in chairs:
            chair.address = cast(self._callback, c_void_p).value or 0

    def _answer(self, table: int, mind: int) -> int:
        try:
            return self._noted_answer(table, mind)
        except Exception as error:
            # ctypes would drop it, and the bot would get the blame.
            self._error = error
            return FAILED

    def _noted_answer(self, table: int, mind: int) -> int:
        game, chair = self.simulator.game, record_at(Chair, mind)
        slot, question = game.slot[chair.seat], game.table.question
        bot, address = self.simulator.match.bots[slot], self._addresses[slot]
        basis, scores = self._weigher.weigh(bot, address, game.table, chair)
        answer, legal = int(PairFunction(address)(table, mind)), legal_answers(question)
        if answer in legal:
            asked = chair.seat, Topic(question.topic), question.field, question.amount
            self._decisions.append(Decision(game.log.count, *asked, legal, answer, basis, scores))
        return answer

    def note_step(self, game: Game) -> None:
        if self._error is not None:
            raise self._error
        decisions, self._decisions = self._decisions, []
        if game.fault.happened and self.steps:
            # The engine ended that turn with answers of its own, so its result is not shown.
            self.steps.append(self.steps[-1]._replace(decisions=decisions))
            return
        table = game.table
        players = [_holdings(game, seat) for seat in range(table.seats)]
        fields = [Holder(x.owner, x.corpz, x.active, x.fee) for x in table.board[: table.size]]
        self.steps.append(Step(decisions, players, fields, table.pot, self._chances(game)))

    def _chances(self, game: Game) -> list[float]:
        if game.judge.address == 0:
            return []
        if game.over:
            return [share / WHOLE_WIN for share in game.outcome.win_share[: game.table.seats]]
        return self.simulator.win_chances()


def _holdings(game: Game, seat: int) -> Holdings:
    player = game.table.players[seat]
    leader_cards, general_cards = (
        tuple(face for face, count in enumerate(hand[:]) if count for _ in range(count))
        for hand in game.minds[seat].hand
    )
    return Holdings(
        *(player.alive, player.position, player.cash, player.army, portfolio(game.table, player)),
        stoxx=tuple(player.stoxx[:]),
        leader_cards=leader_cards,
        general_cards=general_cards,
        has_loan=player.has_loan,
        turns_to_miss=player.turns_to_miss,
    )
