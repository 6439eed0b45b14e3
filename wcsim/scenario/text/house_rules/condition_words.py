"""The words of a condition: those that wcsim reads, and those that it writes."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import cache, reduce
from typing import Any, NamedTuple

from wcsim.message import Message
from wcsim.scenario.model.house_rules import Condition, Measure, Relation
from wcsim.scenario.text.names import Lexicon
from wcsim.scenario.text.spellings import spelt_out


class Role(Enum):
    MEASURE = auto()
    UNIT = auto()  # of money: the cash, unless the portfolio is named
    EXTREME = auto()  # a rank, which is 1 unless a number says otherwise
    RELATION = auto()
    SIGN = auto()  # a relation that reads from left to right
    NUMBER = auto()
    ORDINAL = auto()
    SIDES = auto()
    EXTRA = auto()
    RANGE = auto()
    NOT = auto()
    OR = auto()
    FILLER = auto()


class Word(NamedTuple):
    role: Role
    value: Any = None


# How wcsim writes each.
MEASURES = {
    Measure.ROUND: "round",
    Measure.PLAYERS_LEFT: "players left",
    Measure.PLAYERS_OUT: "players out",
    Measure.ROLL: "roll",
    Measure.MOVE_ROLL: "rolled",
    Measure.CASH: "cash",
    Measure.ARMY: "army",
    Measure.CITIES: "cities",
    Measure.PORTFOLIO: "portfolio",
    Measure.IN_CRISIS: "in crisis",
    Measure.CASH_RANK: "cash rank",
    Measure.CASH_RANK_FROM_BOTTOM: "cash rank from bottom",
    Measure.PORTFOLIO_RANK: "portfolio rank",
    Measure.PORTFOLIO_RANK_FROM_BOTTOM: "portfolio rank from bottom",
}
EXTREMES = {
    Measure.CASH_RANK: "richest",
    Measure.CASH_RANK_FROM_BOTTOM: "poorest",
    Measure.PORTFOLIO_RANK: "leading",
    Measure.PORTFOLIO_RANK_FROM_BOTTOM: "last",
}
_SIGNS = {
    Relation.EQUAL: "=",
    Relation.UNEQUAL: "!=",
    Relation.AT_LEAST: ">=",
    Relation.AT_MOST: "<=",
    Relation.ABOVE: ">",
    Relation.BELOW: "<",
}
_BOTTOM = "from ~/the bottom"

# In the notation of `text/spellings.py`.
# fmt: off
_WORDS: list[tuple[Role, Any, str]] = [
    *((Role.MEASURE, measure, phrase) for measure, phrase in MEASURES.items()),
    *((Role.EXTREME, measure, phrase) for measure, phrase in EXTREMES.items()),
    *((Role.SIGN, relation, sign) for relation, sign in _SIGNS.items()),
    (Role.MEASURE, Measure.ROUND, "rounds, Runde, Runden"),
    (Role.MEASURE, Measure.PLAYERS_LEFT,
        "players/playerz ~/left/remain/remaining, remaining players, Spieler übrig, Spielern, "
        "verbleibende Spieler, Spielerzahl"),
    (Role.MEASURE, Measure.ROLL,
        "rolls, ~/die/dice roll, dice, Wurf, Würfel, Würfelwurf, würfelt, würfelst"),
    (Role.MEASURE, Measure.MOVE_ROLL,
        "just rolled, threw, move/movement roll, ~/gerade gewürfelt, würfelte, Zugwurf"),
    (Role.EXTRA, None, "extra, additional, zusätzlich/zusätzlicher/zusätzlichen"),
    (Role.MEASURE, Measure.CASH, "money, Geld, Bargeld"),
    (Role.UNIT, Measure.CASH, "b, bn, yollos, Mrd, Milliarden"),
    (Role.MEASURE, Measure.PORTFOLIO,
        "portfolio value/worth, portfolio is worth, net worth, Portfoliowert, Portfolio von, "
        "Vermögen"),
    (Role.MEASURE, Measure.IN_CRISIS, "in a/the crisis, in ~/der/einer Krise"),
    (Role.MEASURE, Measure.PLAYERS_OUT,
        "out, eliminated, eliminations, ausgeschieden/ausgeschiedene/ausgeschiedener, raus"),
    (Role.MEASURE, Measure.ARMY, "corpz, troops, Armee, Truppen"),
    (Role.MEASURE, Measure.CITIES, "city, Stadt, Städte"),
    (Role.MEASURE, Measure.CASH_RANK, "rank by/in cash, Cash/Geld Rang, Rang nach Cash/Geld"),
    (Role.MEASURE, Measure.CASH_RANK_FROM_BOTTOM,
        f"cash rank {_BOTTOM}, Cash/Geld Rang von unten"),
    (Role.MEASURE, Measure.PORTFOLIO_RANK,
        "rank by/in portfolio, Portfolio Rang, Rang nach Portfolio"),
    (Role.MEASURE, Measure.PORTFOLIO_RANK_FROM_BOTTOM,
        f"portfolio rank {_BOTTOM}, Portfolio Rang von unten"),
    (Role.EXTREME, Measure.CASH_RANK,
        "richest player/players, most cash/money, Reichste/Reichster/Reichsten, "
        "meiste/meisten Geld/Cash"),
    (Role.EXTREME, Measure.CASH_RANK_FROM_BOTTOM,
        "poorest player/players, least cash/money, Ärmste/Ärmster/Ärmsten, "
        "wenigste/wenigsten Geld/Cash"),
    (Role.EXTREME, Measure.PORTFOLIO_RANK,
        "leads, lead, first ~/place, highest/best portfolio, führt, führst, Führung, vorn/vorne, "
        "Erste/Erster, höchste/höchstes Portfolio"),
    (Role.EXTREME, Measure.PORTFOLIO_RANK_FROM_BOTTOM,
        "last place, lowest/worst portfolio, Letzte/Letzter/Letzten, hinten, "
        "niedrigste/niedrigstes Portfolio"),
    (Role.SIGN, Relation.EQUAL, "=="),
    (Role.SIGN, Relation.UNEQUAL, "<>"),
    (Role.SIGN, Relation.AT_LEAST, "≥, =>"),
    (Role.SIGN, Relation.AT_MOST, "≤, =<"),
    (Role.RELATION, Relation.EQUAL, "exactly, equals, genau, gleich"),
    (Role.RELATION, Relation.UNEQUAL, "except, other than, außer, ungleich"),
    (Role.RELATION, Relation.AT_LEAST,
        "at least, reaches, erreicht, from, since, or more/higher/later/above, +, mindestens, ab, "
        "oder mehr/höher/später"),
    (Role.RELATION, Relation.AT_MOST,
        "at most, up to, until, or less/fewer/lower/earlier/below, höchstens, maximal, "
        "oder weniger/niedriger/früher"),
    (Role.RELATION, Relation.ABOVE,
        "above, over, after, more/higher/greater than, über, nach, mehr/größer als"),
    (Role.RELATION, Relation.BELOW,
        "below, under, before, less/fewer/lower than, unter, vor, weniger/kleiner als"),
    (Role.RELATION, Relation.MULTIPLE_OF, "every, each, alle, jede, jeder"),
    *((Role.NUMBER, number, words) for number, words in enumerate([
        "no, zero, kein, keine, null", "one, eins", "two, zwei, beiden", "three, drei",
        "four, vier", "five, fünf", "six, sechs", "seven, sieben", "eight, acht", "nine, neun",
        "ten, zehn",
    ])),
    *((Role.ORDINAL, number, words) for number, words in enumerate([
        "second, zweite/zweiten", "third, dritte/dritten", "fourth, vierte/vierten",
        "fifth, fünfte/fünften",
    ], 2)),
    (Role.RANGE, None, "to, .., -, bis"),
    (Role.NOT, None, "not, isn't, doesn't, nicht"),
    (Role.OR, None, "or, oder"),
    (Role.FILLER, None,
        "if, when, the, a, an, is, are, it, there, has, have, own, owns, owned, holds, with, in, "
        "on, onwards, of, only, among, one of, does, they, their, you, your, player, game, hand, "
        "been, still, steckt, "
        "left, wenn, falls, der, die, das, den, dem, ein, eine, ist, sind, bist, hat, hast, "
        "besitzt, liegt, mit, im, am, nur, noch, er, sie, du, Spiel, übrig"),
    (Role.MEASURE, Measure.PLAYERS_LEFT, "Spieler"),
    (Role.FILLER, None, "der/ein/dieser Spieler"),
]
# fmt: on


@cache
def lexicon() -> Lexicon[Word]:
    return Lexicon({x: Word(role, value) for role, value, text in _WORDS for x in spelt_out(text)})


def describe_conditions(conditions: Sequence[Condition]) -> str:
    return str(quoted_conditions(conditions)) if conditions else ""


def quoted_conditions(conditions: Sequence[Condition]) -> str:
    """For a cause, where they read as she would type them in her language."""
    return reduce(lambda a, b: Message("list.and", first=a, last=b), map(_describe, conditions))


def _describe(condition: Condition) -> str:
    measure, relation, number = condition.measure, condition.relation, condition.number
    if measure == Measure.IN_CRISIS:
        return f"is {'not ' * (not number)}in crisis"
    unit = "b" * (measure in (Measure.CASH, Measure.PORTFOLIO))
    amount = "/".join(f"{each}{unit}" for each in condition.numbers.values() or [number])
    counts = "/".join(map(str, condition.numbers))
    if relation == Relation.MULTIPLE_OF:
        text = f"every {amount} rounds"
    elif measure in EXTREMES and amount == "1" and relation in (Relation.EQUAL, Relation.UNEQUAL):
        text = f"is {'not ' * (relation == Relation.UNEQUAL)}{EXTREMES[measure]}"
    else:
        what = f"d{condition.sides}" if condition.sides else MEASURES[measure]
        text = Message("cause.rule.compared", measure=what, sign=_SIGNS[relation], number=amount)
    return Message("cause.rule.for_counts", text=text, counts=counts) if counts else text
