"""The fields and answers that docs/reference/own-bots.md lists for bot authors."""

from collections.abc import Sequence
from typing import Any

from wcsim.engine.state.choices import NONE, Action, Bet, Bribe, Deal, Reward, Topic
from wcsim.scenario.model.words import Kind, Stoxx
from wcsim.scenario.text.names import advice, nearest

# By the record's name. Its other fields can be read too, but are not printed and may change.
_DOCUMENTED = {
    "Table": "round mover seats size question players board border_roll war trade bribes "
    "deals_left craps_point craps_stakes start rules bonus market events debt score "
    "house pot",
    "Question": "topic field amount count options",
    "Player": "alive cash army position properties stoxx cards turns_to_miss has_loan",
    "Field": "position kind region owner active price mortgage fee corpz slots border fees stoxx",
    "BorderRoll": "purpose source dice cards_played",
    "War": "attacker source attacks_left dice cards_played attack",
    "Trade": "proposer partner take give money",
    "Mind": "seat hand memory stream",
}
DOCUMENTED = {record: tuple(names.split()) for record, names in _DOCUMENTED.items()}

# Arrays have room for the largest game. A bot sees the part in use: a field's value, plus this.
LENGTHS = {
    ("Table", "players"): ("seats", 0),
    ("Table", "bribes"): ("seats", 0),
    ("Table", "craps_stakes"): ("seats", 0),
    ("Table", "board"): ("size", 0),
    ("Question", "options"): ("count", 0),
    ("Player", "properties"): ("property_count", 0),
    ("Field", "fees"): ("slots", 1),
    ("Field", "values"): ("slots", 1),
    ("Field", "stoxx"): ("slots", 0),
    ("War", "attack"): ("dice", 0),
}
# The legal answers, which for a range the engine does not write out.
OPTIONS = ("Question", "options")
MEMORY = ("Mind", "memory")
ENUMS: dict[tuple[str, str], Any] = {("Question", "topic"): Topic, ("Field", "kind"): Kind}

READ_ONLY = "a bot may read the table and its hand, but change only the items of me.memory"

_YES_NO = (
    "BUY TAKE_OVER WAR ACCEPT_TRADE USE_WILD PAY_CRISIS PAY_NOBEL BUY_ARMS CENSOR "
    "REACTIVATE_ON_RETURN REACTIVATE_ON_TAKEOVER"
)
_FROM_ARMY = "WAR_FORCE SELL_CORPZ LOSE_CORPZ"
_BY_ENUM = {
    Deal: "PREPARE RAISE_MONEY",
    Action: "CITY_ACTION HQ_ACTION",
    Reward: "BONUS",
    Bribe: "BRIBE_SIDE",
    Bet: "CRAPS_SIDE",
    Stoxx: "SMALL_SET LARGE_SET BUY_STOXX SELL_STOXX",
}
_LONGEST_LIST = 12


def readable_fields(structure: Any) -> list[str]:
    """Addresses differ from run to run, so no answer may depend on one."""
    names = [name for name, _ in structure._fields_ if not name.endswith("address")]
    return [*names, *structure._references_]


def shown_fields(structure: Any) -> Sequence[str]:
    return DOCUMENTED.get(structure.__name__) or readable_fields(structure)


def no_such_field(structure: Any, name: str) -> str:
    fields = shown_fields(structure)
    hint = advice(name, fields) if nearest(name, fields, 0.7) else f"it has {', '.join(fields)}"
    return f"{structure.__name__} has no field '{name}'; {hint}"


def answer_name(topic: Topic, answer: int) -> str:
    """The answer as a bot's author would write it."""
    if topic.name in _YES_NO.split():
        return ("NO", "YES")[answer]
    if answer == NONE and topic != Topic.TRADE_MONEY:
        return "ARMY" if topic.name in _FROM_ARMY.split() else "NONE"
    for names, topics in _BY_ENUM.items():
        if topic.name in topics.split():
            return f"{names.__name__}.{names(answer).name}"
    return str(answer)


def answers_text(topic: Topic, answers: Sequence[int]) -> str:
    if isinstance(answers, range) and len(answers) > _LONGEST_LIST:
        return f"{answers[0]} to {answers[-1]}"
    return ", ".join(answer_name(topic, answer) for answer in answers)
