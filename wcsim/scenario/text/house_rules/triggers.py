"""When a rule applies: `passes start`, `lands on Europe`, `eine Stadt erobert`."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from wcsim.message import Message
from wcsim.scenario.model.house_rules import AFTER_A_MOVE, AT_A_FIELD, Condition, Measure, Trigger
from wcsim.scenario.model.news import Place
from wcsim.scenario.model.words import Kind
from wcsim.scenario.text.house_rules.conditions import read_conditions
from wcsim.scenario.text.names import Lexicon, nearest, quoted, tidy
from wcsim.scenario.text.news.places import Places, place_text
from wcsim.scenario.text.spellings import spelt_out

# How wcsim writes each.
TRIGGER_PHRASES = {
    Trigger.SETUP: "setup",
    Trigger.EACH_ROUND: "each round",
    Trigger.TURN_STARTS: "turn starts",
    Trigger.PASSES_START: "passes start",
    Trigger.LANDS_ON: "lands on",
    Trigger.BUYS: "buys",
    Trigger.DECLINES: "declines",
    Trigger.PAYS_FEE: "pays a fee",
    Trigger.CONQUERS: "conquers",
    Trigger.LOSES_CITY: "loses a city",
    Trigger.GOES_OUT: "goes out",
}
_START = "start/go/fiscal-year/field-0"
_LOS = "Start/Los/Fiskaljahr/Feld-0"
# In the notation of `text/spellings.py`.
_SPELLINGS = {
    Trigger.SETUP: "~/at/during setup, ~/at ~/the start/beginning of ~/the game, game start/starts,"
    " ~/zu/zum/bei/am Spielbeginn/Spielstart/Spielanfang, ~/beim Aufbau/Spielaufbau, Vorbereitung,"
    " zu/am Beginn/Anfang des Spiels",
    Trigger.EACH_ROUND: "~/in each/every round, ~/at ~/the start/beginning of each/every/a round,"
    " round start/starts, new round, jede Runde, in jeder Runde, pro Runde,"
    " ~/zu/zum/bei/am Rundenbeginn/Rundenanfang, ~/zu/am Beginn/Anfang jeder/einer Runde",
    Trigger.TURN_STARTS: "~/a/their/your turn start/starts/begins, each/every turn,"
    " start/starts/begins a/their/your turn,"
    " ~/at ~/the start/beginning of ~/each/every/a/their/your turn, ~/ein/der/sein Zug beginnt,"
    " ~/zu/zum/bei/am Zugbeginn, jeder/jeden Zug, ~/zu/am Beginn/Anfang jedes/eines/des Zugs/Zuges",
    Trigger.PASSES_START: f"pass/passes/passing/crosses ~/the {_START}, completes/finishes a lap,"
    f" ~/zieht/geht/kommt über ~/das {_LOS}, über ~/das {_LOS} zieht/geht/kommt/ziehst/gehst,"
    f" passiert/überquert ~/das {_LOS}, ~/das {_LOS} passiert/überquert",
    Trigger.LANDS_ON: "land/lands/landing/stops/arrives, visit/visits, landet/landest, Landung,"
    " betritt",
    Trigger.BUYS: "buy/buys/buying/purchases, kauft/kaufst, Kauf",
    Trigger.DECLINES: "decline/declines/declining/refuses ~/to-buy, does/do not buy, verzichtet,"
    " lehnt ab, ablehnt, kauft nicht, nicht kauft",
    Trigger.PAYS_FEE: "pay/pays/paying ~/a fee/fees/rent, zahlt/bezahlt ~/eine Gebühr/Miete,"
    " ~/eine Gebühr/Miete zahlt/bezahlt/zahlst",
    Trigger.CONQUERS: "conquer/conquers/conquering/captures, conquest, win/wins a war,"
    " erobert/eroberst, Eroberung, gewinnt einen Krieg, einen Krieg gewinnt",
    Trigger.LOSES_CITY: "lose/loses/losing ~/a city, verliert ~/eine Stadt,"
    " ~/eine Stadt verliert/verlierst",
    Trigger.GOES_OUT: "go/goes/is/drops out, is/are eliminated, go/goes bankrupt, elimination,"
    " scheidet aus, ausscheidet, Ausscheiden, geht pleite/bankrott, pleite/bankrott geht",
}
# These mean LOSES_CITY only beside a place.
_LOSES = ("lose", "loses", "verliert", "verlierst")
_ABOUT_CITIES = (Trigger.CONQUERS, Trigger.LOSES_CITY)
_SUBJECT = re.compile(
    r"(?:(?:when|whenever|after|on|each time|every time|(?:immer )?wenn|sobald|bei|beim) )?"
    r"(?:(?:(?:a|any|the|ein|der) )?(?:player|spieler) |(?:you|someone|somebody|anyone|whoever|du"
    r"|man|jemand|wer) )?",
    re.IGNORECASE,
)
_PREPOSITION = re.compile(r"(?:on|at|in|for|auf|im|für) ", re.IGNORECASE)
_ANY_PROPERTY = "~/a/any property, anything, etwas, ~/ein Grundstück, Besitz"
_ANY_FIELD = "~/a/any field/space, anywhere, ~/einem/jedem Feld, irgendwo"
_LONGEST_PHRASE = 7  # words
_LONGEST_TEXT = 300


class When(NamedTuple):
    trigger: Trigger
    place: Place = Place()
    conditions: tuple[Condition, ...] = ()  # as in `every 5 rounds`

    @property
    def is_after_move(self) -> bool:
        return self.trigger in AFTER_A_MOVE


@cache
def _triggers() -> Lexicon[Trigger]:
    others = {TRIGGER_PHRASES[x]: ", ".join(spelt_out(text)) for x, text in _SPELLINGS.items()}
    return Lexicon({phrase: each for each, phrase in TRIGGER_PHRASES.items()}, others)


def read_when(cell: str, places: Places) -> When:
    """Raises ValueError with the cause."""
    text = tidy(cell).rstrip(".:,")
    choices = [Message("cause.rule.moment", phrase=each) for each in TRIGGER_PHRASES.values()]
    if not text:
        raise ValueError(Message("cause.rule.no_when", choices=choices))
    if len(text) > _LONGEST_TEXT:
        raise ValueError(Message("cause.too_long", limit=_LONGEST_TEXT))
    words = _SUBJECT.sub("", text, count=1).split(" ")
    errors = []
    for trigger, rest in _splits(words):
        try:
            return When(trigger, _place(trigger, rest, places))
        except ValueError as error:
            errors.append(error)
    with suppress(ValueError):
        rounds = read_conditions(text)
        if rounds and all(each.measure == Measure.ROUND for each in rounds):
            return When(Trigger.EACH_ROUND, conditions=rounds)
    if errors:
        raise errors[0]
    guesses = (nearest(" ".join(words[:end]), _triggers().spellings, 0.85) for end in (9, 2, 1))
    guess = next(filter(None, guesses), None)
    hint = (
        Message("cause.did_you_mean", guess=guess)
        if guess
        else Message("cause.write_one_of", choices=choices)
    )
    raise ValueError(Message("cause.rule.no_moment", text=quoted(text), hint=hint))


def _splits(words: list[str]) -> Iterator[tuple[Trigger, str]]:
    """A trigger at either end, longest first, and the other words."""
    for count in range(min(len(words), _LONGEST_PHRASE), 0, -1):
        for phrase, rest in (words[:count], words[count:]), (words[-count:], words[:-count]):
            if (trigger := _triggers().get(" ".join(phrase))) is not None:
                yield trigger, " ".join(rest)
            elif rest and count == 1 and phrase[0].lower() in _LOSES:
                yield Trigger.LOSES_CITY, " ".join(rest)


def _place(trigger: Trigger, text: str, places: Places) -> Place:
    phrase = TRIGGER_PHRASES[trigger]
    if not text:
        if trigger == Trigger.LANDS_ON:
            raise ValueError(Message("cause.rule.needs_place", phrase=phrase))
        return Place()
    if trigger not in AT_A_FIELD:
        raise ValueError(Message("cause.rule.beside_when", text=quoted(text), phrase=phrase))
    if not places.find(text) and (preposition := _PREPOSITION.match(text)):
        text = text[preposition.end() :]
    anywhere = spelt_out(_ANY_FIELD if trigger == Trigger.LANDS_ON else _ANY_PROPERTY)
    if text.lower() in map(str.lower, anywhere):
        return Place()
    place = places.read(text)
    says_nothing = trigger in _ABOUT_CITIES and place == Place(kind=Kind.CITY)
    return Place() if says_nothing and '"' not in text else place


def describe_when(trigger: Trigger, place: Place, places: Places) -> str:
    """A place goes in quotes only where it would be misread."""
    phrase = TRIGGER_PHRASES[trigger]
    if place == Place():
        return f"{phrase} any field" if trigger == Trigger.LANDS_ON else phrase
    phrase = {Trigger.PAYS_FEE: "pays a fee at", Trigger.LOSES_CITY: "loses"}.get(trigger, phrase)
    text = f"{phrase} {place_text(place, explicit=False)}"
    with suppress(ValueError):
        if not {*'|"'} & {*text} and read_when(text, places) == When(trigger, place):
            return text
    return f"{phrase} {place_text(place, explicit=True)}"
