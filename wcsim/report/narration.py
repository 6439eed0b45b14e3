"""Tells one game in plain sentences."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import pandas as pd

from wcsim.engine.setup import news_pile
from wcsim.engine.state.choices import ARMY, NOBODY, NONE, Deck, Reward, Topic
from wcsim.engine.state.events import Event
from wcsim.engine.state.tally import Ending
from wcsim.message import Message
from wcsim.result import Result, titled
from wcsim.runner.match import Match
from wcsim.runner.replay import Happening, Replay, Turn, replay_game
from wcsim.runner.simulator import BotError
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.words import WILD, Kind, Stoxx
from wcsim.scenario.rule_words import rule_in_words
from wcsim.scenario.text.news.describe import describe_steps
from wcsim.version import __version__

# Each follows the player's name. `a` and `b` are the event's two numbers.
_PREDICATES = {
    Event.ROLL: "rolls {a} and moves to {scene}",
    Event.CRUISE: "cruises to {scene}",
    Event.MISS_TURN: "is in crisis and misses the turn",
    Event.BUYING_ENDS: "has finished the buying round",
    Event.BONUS_FORFEIT: "passes {field} and gets nothing, which pays off the emergency loan",
    Event.BUY: "buys {field} for {a:,}b",
    Event.DECLINE: "does not buy {field} for {a:,}b",
    Event.CANNOT_AFFORD: "cannot afford the {a:,}b for {field}",
    Event.TAKE_OVER: "takes over the bankrupt {field} from {seat_b} for {a:,}b",
    Event.DECLINE_TAKEOVER: "does not take over the bankrupt {field} for {a:,}b",
    Event.WITHDRAW: "withdraws 1 Corpz from {field}, which now holds {corpz}",
    Event.AIRLIFT: "sends {a} Corpz from {source_b} on an airlift to {field}",
    Event.AIR_STRIKE: "sends {a} Corpz from {source_b} on an air strike against {scene}",
    Event.STRIKE_RESULT: "kills {a} and loses {b} in the strike; {field} now holds {corpz}",
    Event.MIGRATE: "sends 1 Corpz from {source_a} to migrate to {field}",
    Event.PAY: "pays {a:,}b to {seat_b}",
    Event.RECEIVE: "gets {a:,}b from the bank",
    Event.WAR: "goes to war for {field} with {a} Corpz from {source_b}",
    Event.ATTACK_RESULT: "kills {a} and loses {b}; {field} now holds {corpz}",
    Event.RETREAT: "breaks off the attack",
    Event.CONQUER: "conquers {field} from {seat_a}",
    Event.WAR_LOST: "has lost the war, and still owes the fee",
    Event.LOSE_CORPZ: "loses {a} Corpz from {source}",
    Event.GAIN_CORPZ: "gains {a} Corpz for the army",
    Event.BUY_CORPZ: "buys {a} Corpz for {b:,}b",
    Event.SELL_CORPZ: "sells {a} Corpz from {source} for {b:,}b",
    Event.MIXED_SET: "turns one Stoxx of each type into {a} Corpz",
    Event.MORTGAGE: "declares {field} bankrupt and gets {a:,}b",
    Event.REACTIVATE: "reactivates {field} for {a:,}b",
    Event.LOAN: "takes the emergency loan of {a:,}b",
    Event.TRADE: "has a deal: {seat_b} accepts",
    Event.TRADE_REFUSED: "has no deal: {seat_b} refuses",
    Event.CRISIS: "goes into crisis on field {position}, for {a} turns",
    Event.PAY_CRISIS: "pays {a:,}b to end the crisis at once",
    Event.NEWS_ROLL: "rolls {a}",
    Event.NEWS_PERCENT: "counts their cash: {a}% of it is {b:,}b",
    Event.RAZE: "picks {scene} to lose all its Corpz",
    Event.CENSOR: "censors the News, and {field} turns inactive",
    Event.PRINT: "owns {field}, and lets the News through",
    Event.DEBT: "owes {a:,}b to {seat_b}, and has too little cash",
    Event.OUT: "can raise only {a:,}b, pays that to {seat_b}, and is out of the game",
    Event.BANK_COVERS: "gets the missing {a:,}b from the bank",
    Event.AUCTION_WON: "wins the auction, and buys {field} for {a:,}b",
    Event.JACKPOT: "takes the jackpot of {a:,}b",
    Event.MOVED: "is moved to {scene}",
}
# These are about the whole table, and so have no player's name.
_SENTENCES = {
    Event.AUCTION_FAILS: "Nobody bids, so {field} stays for sale",
    Event.FEES_RISE: "All fees rise, to {a:,}% above the printed ones",
    Event.FEE_CHANGE_ENDS: "A change of fees has run out",
    Event.ENOUGH_OUT: "With {a} out, the game ends early",
    Event.TIME_UP: "The time is up",
    Event.GAME_ENDED: "The game ends here",
}
_STOXX_PREDICATES = {
    Event.GAIN_STOXX: "collects {items}",
    Event.STOXX_SOLD_OUT: "misses {items}: the bank has none left",
    Event.RETURN_STOXX: "returns {items} to the bank",
    Event.CONVERT_SET: "hands in a set of {items}",
}
_REWARDS = {
    Reward.CASH: "{:,}b",
    Reward.CORPZ: "{} Corpz",
    Reward.LEADER_CARDS: "{} Leader cards",
    Reward.GENERAL_CARDS: "{} General cards",
}
_ENDINGS = {
    Ending.LAST_STANDING: "wins as the last player standing, with a portfolio of {:,}b",
    Ending.PORTFOLIO: "wins with the highest portfolio, {:,}b",
    Ending.BLOCK_PARTY: "wins with a block party, and a portfolio of {:,}b",
    Ending.UNFINISHED: "has the highest portfolio, {:,}b, as the round cap stops the game "
    "unfinished",
}

# Several of these in a row make one sentence: of a list, or of their sum.
_LISTED = {
    *(Event.BORDER_DIE, Event.DUEL, Event.DRAW_CARD, Event.RETURN_CARD, Event.CRAPS_ROLL),
    *(Event.GAIN_STOXX, Event.STOXX_SOLD_OUT, Event.RETURN_STOXX, Event.SELL_STOXX),
    *(Event.TRADE_STOXX, Event.INHERIT, Event.BACK_ON_SALE),
}
_SUMMED = {Event.LOSE_CORPZ, Event.SELL_CORPZ}
_MOVES = {Event.ROLL, Event.LEADER_CARD}
_TURN_BEGINS = {*_MOVES, Event.CRUISE, Event.MISS_TURN}
_BEFORE_TURN = {Event.RULE, Event.RULE_ROLL, Event.FEES_RISE, Event.FEE_CHANGE_ENDS}
_BEFORE_TURN |= {Event.PLACE, Event.BORDER_DIE, Event.GENERAL_CARD}  # for dealt cities
_AFTER_NEWS = {Event.WIN, Event.TIME_UP, Event.RULE, Event.RULE_ROLL}
_ESTATE = {Event.INHERIT, Event.BACK_ON_SALE}


class Row(NamedTuple):
    """Seats count from 1. `cash` and `army` are that player's, afterwards."""

    round: int
    seat: int | None = None
    bot: str | None = None
    event: str = ""
    field: str | None = None
    text: str = ""
    cash: int | None = None
    army: int | None = None


def narrate(match: Match, number: int) -> tuple[Result, BotError | None]:
    """The game's `events`. If a bot faulted, they go up to its answer, and the error comes too."""
    replay = replay_game(match, number)
    rows = list(_Narrator(match.played, replay).rows())
    events = pd.DataFrame(rows).astype(dict.fromkeys(("seat", "cash", "army"), "Int64"))
    events.attrs["lines"] = "text"
    played = {"game": number, "games": 1, "turns": replay.outcome.turns, "seconds": replay.seconds}
    notes = list(match.scenario.notes)
    if missing := sum(turn.missing for turn in replay.turns):
        notes.append(Message("note.events_lost", count=missing))
    titled(events, "events", number=number, seed=match.seed)
    meta = {"version": __version__} | match.meta | played
    return Result(meta, {"events": events}, notes), replay.error


def _name(seat: int) -> str:
    return "the bank" if seat == NOBODY else f"Seat {seat + 1}"


def _series(items: Sequence[object]) -> str:
    *others, last = map(str, items)
    return f"{', '.join(others)} and {last}" if others else last


def _card(deck: int, face: int) -> str:
    if face == WILD:
        return "a wild Leader card" if deck == Deck.LEADER else "a General win card"
    return f"{Deck(deck).name.title()} card {face}"


def _stoxx(counts: Sequence[tuple[int, int]]) -> str:
    """From (type, count), with equal types added up."""
    totals = {kind: sum(n for each, n in counts if each == kind) for kind, _ in counts}
    return _series([f"{count} {Stoxx(kind).word}" for kind, count in totals.items()])


def _border_die(die: Happening) -> str:
    if die.second == WILD:
        return "a win card"
    return f"{die.first}+{die.second}" if die.second else str(die.first)


def _offer(items: Sequence[Happening], money: int, partner: int) -> str:
    sides = []
    for sign in (-1, 1):
        moved = [(each.first, abs(each.second)) for each in items if each.second * sign > 0]
        goods = [_stoxx(moved)] if moved else []
        sides.append(" plus ".join(goods + [f"{abs(money):,}b"] * (money * sign < 0)) or "nothing")
    return f"offers {_name(partner)} {sides[0]} for {sides[1]}"


def _fee_change(at: Happening) -> str:
    span = f"for {at.second:,} round{'s' * (at.second > 1)}" if at.second else "for good"
    return f"{'fall' if at.first < 0 else 'rise'} by {abs(at.first):,}% {span}"


def _is_about_table(at: Happening) -> bool:
    if at.event is Event.RULE:
        return not at.second
    return at.event in (*_SENTENCES, Event.ALL_FEES, Event.PROPERTY_FEES)


def _runs(happenings: Sequence[Happening]) -> list[list[Happening]]:
    """The happenings, grouped by the sentence that tells them."""

    def key(numbered: tuple[int, Happening]) -> object:
        index, each = numbered
        if each.event is Event.PROPERTY_FEES:
            return each.event, each.first, each.second
        if each.event in _LISTED:
            return each.event, each.seat
        return (each.event, each.seat, each.field) if each.event in _SUMMED else index

    ordered: list[Happening] = []
    for is_estate, part in groupby(happenings, lambda each: each.event in _ESTATE):
        ordered += (sorted if is_estate else list)(part)
    return [[each for _, each in run] for _, run in groupby(enumerate(ordered), key)]


class _Narrator:
    def __init__(self, scenario: Scenario, replay: Replay) -> None:
        self.scenario, self.replay, self.news = scenario, replay, news_pile(scenario)
        # What the reader was last told that each seat has.
        start, extras = scenario.start, (*scenario.house.seat_cash, *[0] * len(replay.bots))
        self.purses = [(start.cash + extra, start.corpz) for extra in extras[: len(replay.bots)]]

    def rows(self) -> Iterator[Row]:
        for seat, bot in enumerate(self.replay.bots):
            cash, army = self.purses[seat]
            text = f"{_name(seat)} is {bot.name}, in News group {'AB'[self.replay.groups[seat]]}, "
            text += f"and starts with {cash:,}b and {army} Corpz."
            yield Row(0, seat + 1, bot.name, "start", None, text, cash, army)
            dealt = [each for each in self.replay.deal if each.seat == seat]
            yield from (self.row(0, run, "    ", self.predicate(run)) for run in _runs(dealt))
        for number, turns in groupby(self.replay.turns, lambda turn: turn.round):
            for index, turn in enumerate(turns):
                if index == 0:
                    values = (f"{_name(s)} {value:,}b" for s, value in turn.portfolios.items())
                    text = f"Round {number}. Portfolios: {', '.join(values)}."
                    yield Row(number, event="round", text=text)
                yield from self.turn_rows(turn)

    def turn_rows(self, turn: Turn) -> Iterator[Row]:
        runs = _runs(turn.happenings)
        is_waiting = bool(runs) and runs[0][0].event in _BEFORE_TURN
        for index, run in enumerate(runs):
            event, later = run[0].event, [each[0] for each in runs[index + 1 : index + 2]]
            if event is Event.TRADE_STOXX and later:
                predicate = _offer(run, later[0].first, later[0].second)
            else:
                predicate = self.predicate(run)
            is_last = not turn.missing and all(each.event in _AFTER_NEWS for each in later)
            if is_last and event in (Event.NEWS, Event.PRINT):
                predicate += ". It changes nothing"
            elif event in _MOVES and any(each.event in _MOVES for each in later):
                predicate += ", which the buying round skips"
            indent = "" if event is Event.WIN else "    " if index else "  "
            if is_waiting and event in _TURN_BEGINS:
                indent, is_waiting = "  ", False
            yield self.row(turn.round, run, indent, predicate)
        if turn.missing:
            text = f"    {turn.missing:,} more events of this turn did not fit into the log."
            yield Row(turn.round, event="overflow", text=text)

    def row(self, number: int, run: list[Happening], indent: str, predicate: str) -> Row:
        last = run[-1]
        field = None if last.field == NONE else self.place(last.field)
        if _is_about_table(last):
            return Row(number, event=last.event.word, field=field, text=f"{indent}{predicate}.")
        text = f"{indent}{_name(last.seat)} {predicate}."
        if self.purses[last.seat] != (last.cash, last.army):
            self.purses[last.seat] = last.cash, last.army
            text += f" [{last.cash:,}b, army {last.army}]"
        bot = self.replay.bots[last.seat].name
        return Row(number, last.seat + 1, bot, last.event.word, field, text, last.cash, last.army)

    def place(self, position: int) -> str:
        return "the army" if position == ARMY else self.scenario.board[position].name

    def scene(self, at: Happening) -> str:
        """The field, with what a player at the table would see on it."""
        field = self.scenario.board[at.field]
        facts = [f"field {at.field}"]
        if field.is_property and at.owner == NOBODY:
            facts.append("for sale")
        elif field.is_property:
            facts.append("own" if at.owner == at.seat else f"{_name(at.owner)}'s")
            if not at.active:
                facts.append("bankrupt")
            elif field.kind == Kind.CITY:
                facts += [f"{at.corpz} Corpz", f"fee {at.fee:,}b"]
        return f"{field.name} ({', '.join(facts)})"

    def predicate(self, run: list[Happening]) -> str:
        last = run[-1]
        template = _PREDICATES.get(last.event) or _SENTENCES.get(last.event)
        if template is None:
            told = self.list_predicate(run) or self.house_predicate(run)
            return told or self.single_predicate(last)
        a, b = sum(each.first for each in run), sum(each.second for each in run)
        words = {"seat_a": _name(a), "seat_b": _name(b), "corpz": last.corpz}
        places = {"field": last.field, "source": last.field, "source_a": a, "source_b": b}
        words |= {key: self.place(at) for key, at in places.items() if f"{{{key}}}" in template}
        scene = self.scene(last) if "{scene}" in template else ""
        return template.format(a=a, b=b, position=last.field, scene=scene, **words)

    def list_predicate(self, run: list[Happening]) -> str | None:
        event, pairs = run[0].event, [(each.first, each.second) for each in run]
        if event in _STOXX_PREDICATES:
            return _STOXX_PREDICATES[event].format(items=_stoxx(pairs))
        match event:
            case Event.BUY_STOXX | Event.SELL_STOXX:
                deed = "buys {} from" if event is Event.BUY_STOXX else "sells {} to"
                items = _stoxx([(kind, 1) for kind, _ in pairs])
                return f"{deed.format(items)} the bank for {sum(b for _, b in pairs):,}b"
            case Event.BORDER_DIE:
                dice, city = _series([*map(_border_die, run)]), self.scenario.board[run[0].field]
                return f"tries {city.name}'s border of {city.border} with {dice}"
            case Event.DUEL:
                sides = (
                    ["win" if die == WILD else die for die in row]
                    for row in zip(*pairs, strict=True)
                )
                return "attacks with {} against {}".format(*map(_series, sides))
            case Event.DRAW_CARD | Event.RETURN_CARD:
                cards = _series([_card(deck, face) for deck, face in pairs])
                return f"draws {cards}" if event is Event.DRAW_CARD else f"returns {cards}"
            case Event.CRAPS_ROLL:
                return f"shoots {_series([total for total, _ in pairs])} at craps"
            case Event.INHERIT | Event.BACK_ON_SALE:
                deed = "inherits {}, inactive" if event is Event.INHERIT else "leaves {} for sale"
                return deed.format(_series([self.place(each.field) for each in run]))
            case Event.TRADE_STOXX:
                return "offers a trade"
        return None

    def house_predicate(self, run: list[Happening]) -> str | None:
        at, board = run[-1], self.scenario.board
        a, b = at.first, at.second
        match at.event:
            case Event.DEALT:
                return f"is dealt {self.place(at.field)}" + f" for {a:,}b" * (a > 0)
            case Event.BID:
                bid = f"would pay up to {a:,}b" if a else "does not bid"
                return f"{bid} for {self.place(at.field)}"
            case Event.HAND_FULL:
                return f"may hold no more {Deck(a).name.title()} cards than {b}"
            case Event.RULE:
                words = str(rule_in_words(self.scenario.house_rules[a], board)).removesuffix(".")
                lead = f"sets off house rule {a + 1}" if b else f"House rule {a + 1} applies"
                return f"{lead} ({words})"
            case Event.RULE_ROLL:
                return f"rolls {a} for house rule {b + 1}"
            case Event.FIELD_EFFECT:
                field = board[at.field]
                return f"does what {field.name} says ({describe_steps(field.effect, board)})"
            case Event.ALL_FEES:
                return f"All fees {_fee_change(at)}"
            case Event.PLAYER_FEES:
                return f"sees the fees that they collect {_fee_change(at)}"
            case Event.PROPERTY_FEES:
                names = dict.fromkeys(self.place(each.field) for each in run)
                times = f", {len(run) // len(names)} times" * (len(run) >= 2 * len(names))
                return f"The fees of {_series([*names])} {_fee_change(at)}{times}"
        return None

    def single_predicate(self, at: Happening) -> str:
        a, b = at.first, at.second
        match at.event:
            case Event.LEADER_CARD:
                return f"plays {_card(Deck.LEADER, b)} and moves {a} to {self.scene(at)}"
            case Event.GENERAL_CARD:
                return f"plays {_card(Deck.GENERAL, a)}"
            case Event.EMPTY_PILE:
                return f"finds the {Deck(a).name.title()} pile empty"
            case Event.BONUS:
                return f"passes {self.place(at.field)} and takes {_REWARDS[Reward(a)].format(b)}"
            case Event.PLACE:
                city = self.scenario.board[at.field]
                size = f"{at.corpz} and charges {at.fee:,}b"
                return f"places {a or 'no'} Corpz in {city.name}, which now holds {size}"
            case Event.INFLUENCE_ROLL:
                return f"must roll above {b}, rolls {a} and {'resists' if a > b else 'gives in'}"
            case Event.VACATION:
                return "stays on vacation" if at.field == NONE else f"flies to {self.scene(at)}"
            case Event.NEWS:
                effect = describe_steps(self.news[a].steps, self.scenario.board)
                return f'draws the News card "{self.news[a].title}" ({effect})'
            case Event.ROLLED_FIELD:
                field = "beyond the board" if at.field == NONE else self.scene(at)
                return f"rolls {a} for the field: {field}"
            case Event.SHARE_CASH:
                return f"{'loses' if a < 0 else 'gains'} {abs(a):,}b as all cash is shared"
            case Event.BRIBE:
                return f"offers {_name(b)} {abs(a):,}b to {'censor' if a > 0 else 'print'} it"
            case Event.BET:
                side = "pass" if a > 0 else "not-pass"
                return f"{'raises to' if b else 'bets'} {abs(a):,}b on {side}"
            case Event.CRAPS_RESULT:
                return "has shot a pass" if a else "has shot a not-pass"
            case Event.WIN:
                shared = sum(share > 0 for share in self.replay.outcome.win_share) > 1
                return _ENDINGS[Ending(a)].format(b) + " (a tie)" * shared
            case Event.FAULT:
                return f"gives no legal answer when asked {Topic(a).name}, so the game stops"
        raise NotImplementedError(f"no sentence tells the event {at.event.word}")
