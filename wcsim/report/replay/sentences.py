"""The sentence for each event. Its words are under `[event]` and `[told]` in the catalogues."""

from collections.abc import Iterable, Sequence
from typing import Any

from wcsim.engine.setup import news_pile
from wcsim.engine.state.choices import ARMY, NOBODY, NONE, Deck, Reward, Topic
from wcsim.engine.state.events import Event
from wcsim.engine.state.tally import Ending
from wcsim.report.board_view import field_name
from wcsim.report.language import Language
from wcsim.report.replay.facts import Run, facts_of
from wcsim.runner.one_game.replay import Happening
from wcsim.scenario.model.house_rules import FOR_THE_TABLE
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.words import WILD, Kind, Stoxx
from wcsim.scenario.rule_words import rule_in_words, steps_in_words
from wcsim.scenario.text.news.describe import describe_steps

_ABOUT_TABLE = {
    *(Event.AUCTION_FAILS, Event.FEES_RISE, Event.FEE_CHANGE_ENDS, Event.ENOUGH_OUT),
    *(Event.TIME_UP, Event.GAME_ENDED, Event.ALL_FEES, Event.PROPERTY_FEES),
    *(Event.ALL_FEES_TIMES, Event.PROPERTY_FEES_TIMES),
}


class Sentences:
    def __init__(self, scenario: Scenario, language: Language) -> None:
        self.scenario, self.language, self._news = scenario, language, news_pile(scenario)
        self._places = [language.worded(field_name(field)) for field in scenario.board]
        self._effects: dict[int, str] = {}

    def say(self, key: str, /, **values: object) -> str:
        return self.language.text(f"told.{key}", **values)

    def name(self, seat: int) -> str:
        return self.say("bank") if seat == NOBODY else self.say("seat", number=seat + 1)

    def place(self, position: int) -> str:
        return self.say("army") if position == ARMY else self._places[position]

    def is_about_table(self, at: Happening) -> bool:
        """If so, its sentence has no player's name before it."""
        if at.event is Event.RULE_ROLL:
            rule = self.scenario.house_rules[at.second]
            return rule.when in FOR_THE_TABLE and not rule.is_personal
        return not at.second if at.event is Event.RULE else at.event in _ABOUT_TABLE

    def series(self, items: Iterable[object]) -> str:
        *others, last = map(str, items)
        if not others:
            return last
        return self.language.text("list.and", first=", ".join(others), last=last)

    def card(self, deck: int, face: int) -> str:
        key = Deck(deck).name.lower() + ("_wild" if face == WILD else "_card")
        return self.say(key, face=face)

    def predicate(self, run: Run) -> str:
        """What follows the player's name."""
        last, event = run[-1], run[-1].event
        values: dict[str, Any] = {"garrison": last.corpz, "fee": last.fee, "position": last.field}
        values |= facts_of(run)
        variant = _variant(last, values, is_about_table=self.is_about_table(last))
        key = ".".join(filter(None, ["event", event.word, variant]))
        # Only what the sentence names is worded, since a long game has 50,000 of them.
        template = self.language.wording[key]
        for name in "field", "scene", "other", "source", "deck", "rule", "items", "change":
            if f"{{{name}}}" in template:
                values[name] = self._part(name, run, values.get(name, last.field))
        return self.language.text(key, **values | self._extras(run))

    def offer(self, run: Run, money: int, partner: int) -> str:
        """A trade's Stoxx, with the money and the partner from the event after them."""
        sides = []
        for sign in (-1, 1):
            moved = [(each.first, abs(each.second)) for each in run if each.second * sign > 0]
            goods = [self._stoxx(moved)] if moved else []
            goods += [self.say("money", amount=abs(money))] * (money * sign < 0)
            sides.append(self.say("plus").join(goods) or self.say("nothing"))
        return self.say("offer", other=self.name(partner), given=sides[0], taken=sides[1])

    def _part(self, name: str, run: Run, value: int) -> object:
        match name:
            case "field" | "source":
                return self.place(value)
            case "scene":
                return self._scene(run[-1])
            case "other":
                return self.name(value)
            case "deck":
                return Deck(value).name.title()
            case "rule":
                return value + 1
            case "change":
                return self._fee_change(run[-1])
        return self._items(run)

    def _scene(self, at: Happening) -> str:
        """The field, with what a player at the table would see on it."""
        field = self.scenario.board[at.field]
        facts = [self.say("position", position=at.field)]
        if field.is_property and at.owner == NOBODY:
            facts.append(self.say("for_sale"))
        elif field.is_property:
            whose = "own" if at.owner == at.seat else "owned"
            facts.append(self.say(whose, owner=self.name(at.owner)))
            if not at.active:
                facts.append(self.say("bankrupt"))
            elif field.kind == Kind.CITY:
                facts.append(self.say("garrison", corpz=at.corpz, fee=at.fee))
        return f"{self.place(at.field)} ({', '.join(facts)})"

    def _items(self, run: Run) -> str:
        pairs = [(each.first, each.second) for each in run]
        match run[0].event:
            case Event.BUY_STOXX | Event.SELL_STOXX:
                return self._stoxx([(kind, 1) for kind, _ in pairs])
            case Event.BORDER_DIE:
                return self.series(self._border_die(*pair) for pair in pairs)
            case Event.DUEL:
                return self._combat_dice(attack for attack, _ in pairs)
            case Event.CRAPS_ROLL:
                return self.series(total for total, _ in pairs)
            case Event.DRAW_CARD | Event.RETURN_CARD:
                return self.series(self.card(*pair) for pair in pairs)
            case Event.LEADER_CARD:
                return self.card(Deck.LEADER, run[0].second)
            case Event.GENERAL_CARD:
                return self.card(Deck.GENERAL, run[0].first)
            case Event.INHERIT | Event.BACK_ON_SALE:
                return self.series(self.place(each.field) for each in run)
            case Event.PROPERTY_FEES | Event.PROPERTY_FEES_TIMES:
                return self.series(dict.fromkeys(self.place(each.field) for each in run))
        return self._stoxx(pairs)

    def _extras(self, run: Run) -> dict[str, object]:
        """The placeholders that one event alone has."""
        at, board, worded = run[-1], self.scenario.board, self.language.worded
        match at.event:
            case Event.BORDER_DIE:
                return {"border": board[at.field].border}
            case Event.DUEL:
                return {"defence": self._combat_dice(each.second for each in run)}
            case Event.NEWS:
                return {"title": self._news[at.first].title, "effect": self._effect(at.first)}
            case Event.FIELD_EFFECT:
                return {"effect": worded(steps_in_words(board[at.field].effect, board))}
            case Event.RULE:
                words = worded(rule_in_words(self.scenario.house_rules[at.first], board))
                return {"words": words.removesuffix(".")}
            case Event.PROPERTY_FEES:
                times = len(run) // len({each.field for each in run})
                return {"times": self.say("times", count=times) * (times > 1)}
            case Event.FAULT:
                return {"topic": Topic(at.first).name}
        return {}

    def _effect(self, card: int) -> str:
        """In English as the card is typed. That form has no German, which gets a sentence."""
        if card not in self._effects:
            words = describe_steps if self.language.code == "en" else steps_in_words
            steps, board = self._news[card].steps, self.scenario.board
            self._effects[card] = self.language.worded(words(steps, board))
        return self._effects[card]

    def _stoxx(self, counts: Sequence[tuple[int, int]]) -> str:
        """From (type, count), with equal types added up."""
        totals = {kind: sum(n for each, n in counts if each == kind) for kind, _ in counts}
        word = self.language.word
        return self.series(f"{n} {word('stoxx', Stoxx(kind).word)}" for kind, n in totals.items())

    def _border_die(self, roll: int, card: int) -> str:
        if card == WILD:
            return self.say("win_card")
        return f"{roll}+{card}" if card else str(roll)

    def _combat_dice(self, dice: Iterable[int]) -> str:
        return self.series(self.say("win_die") if die == WILD else die for die in dice)

    def _fee_change(self, at: Happening) -> str:
        span = "for_good" if at.second == 0 else f"rounds.{_number(at.second)}"
        way, lasting = "fall" if at.first < 0 else "rise", self.say(span, count=at.second)
        return self.say(way, percent=abs(at.first), span=lasting)


def _number(count: int) -> str:
    return "one" if count == 1 else "other"


def _variant(at: Happening, values: dict[str, Any], *, is_about_table: bool) -> str:
    """Which of an event's sentences fits, if it has several."""
    match at.event:
        case Event.BONUS:
            reward = Reward(at.first)
            return reward.name.lower() + f".{_number(at.second)}" * (reward >= Reward.LEADER_CARDS)
        case Event.WIN:
            return Ending(at.first).word
        case Event.CRISIS:
            return _number(at.first)
        case Event.INFLUENCE_ROLL:
            return "resists" if values["roll"] > values["arrival"] else "gives_in"
        case Event.VACATION | Event.ROLLED_FIELD:
            return "nowhere" if at.field == NONE else "there"
        case Event.RULE | Event.RULE_ROLL:
            return "table" if is_about_table else "player"
        case Event.PLACE | Event.DEALT | Event.BID | Event.CRAPS_RESULT:
            return "some" if at.first else "none"
        case Event.SHARE_CASH | Event.BRIBE:
            return "minus" if at.first < 0 else "plus"
        case Event.BET:
            return ("raises" if at.second else "bets") + ("_pass" if at.first > 0 else "_not_pass")
    return ""
