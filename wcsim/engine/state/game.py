"""A whole game: the public table, and everything that is hidden from the players."""

from enum import IntEnum
from typing import Annotated

from wcsim.engine.state.events import Log
from wcsim.engine.state.position import Position
from wcsim.engine.state.table import CARD_FACES, Dice, PerSeat, Table
from wcsim.engine.state.tally import CHECKPOINTS, PARTS, TRIAL_PRICES, Ending, Tally
from wcsim.native.records import REF, Big, Small, record
from wcsim.scenario.model.limits import MAX_FIELDS, MAX_NEWS_CARDS, MAX_PILE, MAX_PLAYERS

MAX_ANSWERS = 128
BOT_MEMORY = 64
PICKS = 7  # the targets from Who.RICHEST to Who.HIGHEST_ROLL
MOST_DUE = 2  # a conquest sets off two triggers, and nothing else more than one


@record
class Stream:
    """A random stream. Each kind of die has its own, so two scenarios share dice for long."""

    counter: Big


@record
class Mind:
    """What only one player knows."""

    seat: int
    address: Big  # of the bot's C function
    stream: Stream
    hand: Annotated[list[list[int]], 2, CARD_FACES]  # how many, by Deck and card
    holds: Annotated[list[Big], 2]  # by Deck, a bit for each card that `hand` has
    memory: Annotated[list[float], BOT_MEMORY]  # a plug-in's own notes, zero at each game's start


@record
class Chair(Mind):
    """Leaves room for a bot to extend `Mind` in its own way."""

    workspace: Annotated[list[float], 120]


@record
class Pile:
    """A ring: cards leave at `top` and return behind the last."""

    top: int
    count: int
    cards: Annotated[list[Small], MAX_PILE]


@record
class Outcome:
    """One finished game. The arrays go by seat."""

    number: Big
    ending: Ending
    rounds: int
    turns: int
    wars: int
    lead_changes: int
    first_out_round: int  # 0 if nobody went out
    slot: Annotated[list[int], MAX_PLAYERS]
    win_share: Annotated[list[int], MAX_PLAYERS]
    place: Annotated[list[int], MAX_PLAYERS]  # from 1
    portfolio: PerSeat


@record
class Ruin:
    """What has been putting players out. `measuring/clocks.py` explains it."""

    drained: PerSeat  # by timed rules, on balance
    to_players: PerSeat  # on balance, since that drain began
    in_timed_rule: bool
    by_player: bool  # these two are about the latest player to go out
    by_clock: bool
    ended_by_clock: bool


@record
class Course:
    """How the present game has gone so far. Only the tallies read this."""

    cash_in_play: Big
    peak_cash: Big
    peak_corpz: Big
    sold_out: int  # a bit per Stoxx type
    leader: int
    early_leader: int
    early_last: int
    certain_winner: int  # a seat, or NOBODY
    certain_since: int  # the turns played by then
    first_out_turn: int  # the turns played when the first player went out
    checkpoints_passed: int
    fired: Big  # a bit per house rule
    ruin: Ruin
    parts: Annotated[list[list[list[Big]]], CHECKPOINTS, MAX_PLAYERS, PARTS]
    bought_in_round: Annotated[list[int], MAX_FIELDS]  # or dealt; 0 if it never had an owner
    still_to_earn: Annotated[list[int], MAX_FIELDS]  # until its buyer has the price back


@record
class Due:
    """A trigger whose rules are still to be played."""

    trigger: int
    seat: int
    position: int  # where it happened, or NONE


@record
class Agenda:
    """What house rules still have to do in this turn."""

    count: int
    due: Annotated[list[Due], MOST_DUE]
    unsold: int  # the position to be auctioned, or NONE
    barred: int  # who may not bid for it, or NOBODY
    departures: int  # the players whose going out has had its rules
    rolled: int  # by the mover for the latest move; 0 if that was by a Leader card or a cruise


@record
class Trial:
    """One property's price trial in this game."""

    is_open: bool  # its offer is still to be made
    buys: bool
    level: Small  # which of the listed prices; NONE if it is not on trial
    seat: Small  # who took part, or NOBODY


@record
class ShortTrials:
    """Trials that are scored by the judge, some rounds after their offer."""

    rounds: int  # after the offer; 0 if trials are scored by who wins
    last_offer: int  # the round after which no trial begins
    round: int  # at whose start `chances` were taken
    chances: PerSeat  # times CERTAIN
    due: Annotated[list[int], MAX_FIELDS]  # the round at whose start a trial is scored, or 0


@record
class PriceList:
    is_tried: bool
    mortgage_follows: bool
    printed: int
    prices: Annotated[list[int], TRIAL_PRICES]


@record
class IllegalAnswer:
    """The first illegal answer. The game stops after that turn."""

    happened: bool
    seat: int
    topic: int
    round: int
    answer: Big


class Recall(IntEnum):
    OFF = 0
    RECORDING = 1
    REPLAYING = 2


@record
class History:
    """The answers of the present turn, from which a rollout finds its way back to the question."""

    mode: Recall
    count: int
    replayed: int
    seed: Big
    answers: Annotated[list[Big], MAX_ANSWERS]


@record
class Batch:
    """The games to play: `count` numbers from `first`, `stride` apart."""

    seed: Big
    first: Big
    stride: Big
    count: Big
    checkpoint_rounds: Annotated[list[int], CHECKPOINTS - 1]
    money_unit: int  # of the portfolio and cash histograms


@record
class Game:
    table: Table  # first, so that a searching bot can find the game from the table
    minds: Annotated[list[Chair], MAX_PLAYERS]
    judge: Chair  # returns who has practically won, with all chances in `memory`; or address 0
    slot: Annotated[list[int], MAX_PLAYERS]  # by seat: which bot of the line-up sits there
    move_dice: Annotated[list[Stream], MAX_PLAYERS]
    border_dice: Annotated[list[Stream], MAX_PLAYERS]
    combat_dice: Stream
    influence_dice: Stream
    lots: Stream
    shuffling: Stream
    piles: Annotated[list[Pile], 2]
    news_top: int
    news_order: Annotated[list[int], MAX_NEWS_CARDS]
    news_debts: PerSeat
    rolled_city: int  # of the card or rule at hand, or NONE
    picked: Annotated[list[int], PICKS]  # the seats that it has picked, as bits
    agenda: Agenda
    migrants: Dice  # the cities that they left
    over: bool
    named: int  # as bits, the seats that were named as winners
    logging: bool
    batch: Batch
    trials: Annotated[list[Trial], MAX_FIELDS]
    fault: IllegalAnswer
    outcome: Outcome
    course: Course
    history: History
    tally: Annotated[Tally, REF]
    log: Annotated[Log, REF]
    # For rollouts: this turn's start, a game to play on, and a tally that nobody reads.
    snapshot: Annotated["Game", REF]
    scratch: Annotated["Game", REF]
    scratch_tally: Annotated[Tally, REF]


OUTCOMES_KEPT = 256


@record
class Room:
    """A game with its line-up of bots, and the outcomes of the batch just played."""

    game: Game
    lineup: Annotated[list[Chair], MAX_PLAYERS]
    forbidden: Annotated[list[int], MAX_PLAYERS]  # by slot
    has_trials: bool
    trial_chance: float  # of each listed property, in each game
    short_trials: ShortTrials
    price_lists: Annotated[list[PriceList], MAX_FIELDS]
    outcomes: Annotated[list[Outcome], OUTCOMES_KEPT]
    position: Position
