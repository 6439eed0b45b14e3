"""What must hold for a rule to apply: `round >= 12`, `is poorest and has at most 2 cities`.

A condition is one measure, one relation and one number, in any order and among filler words.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from wcsim.message import Message, joined
from wcsim.scenario.model.house_rules import PLAYER_COUNTS, Condition, Measure, Relation
from wcsim.scenario.model.limits import MAX_CONDITIONS, MAX_SIDES
from wcsim.scenario.text.cells import plain_dashes, read_whole
from wcsim.scenario.text.house_rules.condition_words import EXTREMES, MEASURES, Role, Word, lexicon
from wcsim.scenario.text.names import nearest, quoted, tidy
from wcsim.scenario.text.player_counts import read_counts

_ALWAYS = ("", "-", "always", "none", "immer", "keine")
_JOINT = re.compile(
    r" (?:and|und) |&+|;|,(?![0-9]| (?:for|with|bei|mit|für) [2-6] ?[/-])", re.IGNORECASE
)
_ATOM = re.compile(
    r"(?P<dice>[0-9]*)[dw](?P<sides>[0-9]+)\b"
    r"|(?P<number>[0-9]+(?:[.,'’ ][0-9]{3}\b|[.,][0-9]+)*)(?P<ordinal>(?:st|nd|rd|th)\b|\.(?= ))?"
    r"|[^\W\d_]+(?:'t)?|[<>=!]+|\.\.|\S",
    re.IGNORECASE,
)
_LONGEST_PHRASE = 5  # atoms
_LONGEST_TEXT = 500
_OPPOSITES = [
    (Relation.EQUAL, Relation.UNEQUAL),
    (Relation.AT_LEAST, Relation.BELOW),
    (Relation.AT_MOST, Relation.ABOVE),
]
_MIRRORED = [(Relation.AT_LEAST, Relation.AT_MOST), (Relation.ABOVE, Relation.BELOW)]
_LOOKS_AT = Message("cause.rule.looks_at")
_EXTRA_ROLL = re.compile(r"roll ?[<>=!]+ ?[0-9]+", re.IGNORECASE)
_SOME_OUT = re.compile(
    r"(?:(?:if|when|once|as soon as|after|wenn|falls|sobald|nachdem) )?"
    r"(?:(?P<none>nobody|no one|no player|(?:noch )?(?:niemand|kein spieler))|somebody|someone"
    r"|anybody|anyone|(?:a|any|the first) player|jemand|(?:ein|der erste) spieler)"
    r"(?: (?:is|has gone|has been|ist))? (?:out|eliminated|ausgeschieden|raus)(?: yet| ist)?"
    r"|after the first elimination|nach dem ersten ausscheiden",
    re.IGNORECASE,
)
# `30/24/20`, and `for 3/4/5 players`
_NUMBERS = re.compile(r"[0-9][0-9.,']*b?(?: ?/ ?[0-9][0-9.,']*b?)+")
_FOR_COUNTS = re.compile(
    r",? \(?(?:(?:for|with|at|bei|mit|für) |(?<=\())([2-6](?:(?: ?(?:/|-|\.\.|to|bis) ?)[2-6])+) "
    r"(?:players|spielern?|personen)\)?",
    re.IGNORECASE,
)

# Without their filler words, these would read as another condition.
_MISLEADING = {
    r"^(?:(?:if|is|only|wenn|ist|bist|nur|der) )*(?:player|spieler|seat|sitz) [1-6]$": (
        Message("cause.rule.seat")
    ),
    r"\brounds? (?:(?:is|are) )?left\b|\bnoch \w+ runden?\b|\brunden? übrig\b": (
        Message("cause.rule.from_the_end")
    ),
    r"\bno player\b": Message("cause.rule.all_players"),
}


def read_conditions(cell: str, *, after_move: bool = False) -> tuple[Condition, ...]:
    """Raises ValueError with the cause. `after_move`, a roll could be that of the move."""
    text = plain_dashes(tidy(cell)).replace("≠", "!=")  # which is = with an accent
    if text.lower() in _ALWAYS:
        return ()
    if len(text) > _LONGEST_TEXT:
        raise ValueError(Message("cause.too_long", limit=_LONGEST_TEXT))
    parts = [part.strip() for part in _JOINT.split(text) if part.strip()] or [text]
    conditions = tuple(each for part in parts for each in _read_part(part, after_move))
    if len(conditions) > MAX_CONDITIONS:
        raise ValueError(
            Message("cause.rule.many_conditions", count=len(conditions), most=MAX_CONDITIONS)
        )
    return conditions


def _read_part(text: str, after_move: bool) -> list[Condition]:
    if found := _SOME_OUT.fullmatch(text):
        relation, number = (Relation.EQUAL, 0) if found["none"] else (Relation.AT_LEAST, 1)
        return [Condition(measure=Measure.PLAYERS_OUT, relation=relation, number=number)]
    if not _NUMBERS.search(text):
        return _Part(text).conditions(after_move)
    listed, rest = _FOR_COUNTS.search(text), _FOR_COUNTS.sub("", text, count=1)
    counts = read_counts(listed[1]) if listed else ()
    typed = re.findall("[0-9]", listed[1]) if listed else []
    is_row = counts and typed == sorted(typed) and counts[-1] - counts[0] + 1 == len(counts)
    if not is_row or {x.count("/") + 1 for x in _NUMBERS.findall(rest)} != {len(counts)}:
        raise ValueError(joined([quoted(text), Message("cause.rule.number_for_each")], ": "))

    def read_for(players: int) -> list[Condition]:
        index = min(max(players - counts[0], 0), len(counts) - 1)
        return _Part(_NUMBERS.sub(lambda x: x[0].split("/")[index], rest)).conditions(after_move)

    return [_merged(alike) for alike in zip(*map(read_for, PLAYER_COUNTS), strict=True)]


def _merged(alike: Sequence[Condition]) -> Condition:
    """From the condition of each player count."""
    numbers = tuple(each.number for each in alike)
    return Condition.model_validate(
        dict(alike[0]) | {"by_players": numbers * (len(set(numbers)) > 1)}
    )


def _words(text: str) -> Iterator[Word]:
    atoms, at = [each for each in _ATOM.finditer(text) if each[0] not in ".()"], 0
    while at < len(atoms):
        atom, length = atoms[at], 1
        if atom["sides"]:
            if atom["dice"] not in ("", "1") or not 2 <= int(atom["sides"]) <= MAX_SIDES:
                raise ValueError(Message("cause.rule.no_die", atom=quoted(atom[0]), most=MAX_SIDES))
            yield from (Word(Role.MEASURE, Measure.ROLL), Word(Role.SIDES, int(atom["sides"])))
        elif atom["number"]:
            yield Word(Role.ORDINAL if atom["ordinal"] else Role.NUMBER, read_whole(atom["number"]))
        else:
            word, length = _phrase([each[0] for each in atoms[at : at + _LONGEST_PHRASE]], text)
            yield word
        at += length


def _phrase(atoms: list[str], text: str) -> tuple[Word, int]:
    """The longest phrase that the atoms start with, and its length."""
    for length in range(len(atoms), 0, -1):
        is_whole = length == 1 or (atoms[0].isalpha() and atoms[length - 1].isalpha())
        if is_whole and (word := lexicon().get(" ".join(atoms[:length]))):
            return word, length
    guess = nearest(atoms[0], lexicon().names, cutoff=0.8)
    hint = Message("cause.did_you_mean", guess=guess) if guess else _LOOKS_AT
    raise ValueError(
        Message("cause.rule.unread", word=quoted(atoms[0]), text=quoted(text), hint=hint)
    )


class _Part:
    """The words between two `and`s."""

    def __init__(self, text: str) -> None:
        self.text, self.is_extra_roll = quoted(text), bool(_EXTRA_ROLL.fullmatch(text))
        for pattern, cause in _MISLEADING.items():
            if re.search(pattern, text, re.IGNORECASE):
                raise ValueError(joined([self.text, cause]))
        self.words = [word for word in _words(text) if word.role != Role.FILLER]
        self.roles = [word.role for word in self.words]

    def _all(self, *roles: Role) -> list[Any]:
        return [word.value for word in self.words if word.role in roles]

    def conditions(self, after_move: bool) -> list[Condition]:
        if Role.OR in self.roles:
            raise ValueError(Message("cause.rule.or", text=self.text))
        measures = set(self._all(Role.MEASURE, Role.EXTREME))
        if Role.UNIT in self.roles and Measure.PORTFOLIO not in measures:
            measures.add(Measure.CASH)
        if measures == {Measure.IN_CRISIS} or measures == {Measure.IN_CRISIS, Measure.PLAYERS_LEFT}:
            return [self._crisis()]
        if Role.EXTREME in self.roles or Measure.PLAYERS_OUT in measures:
            measures.discard(Measure.PLAYERS_LEFT)  # `der ärmste Spieler`
        names_die = self.is_extra_roll or {Role.SIDES, Role.EXTRA} & {*self.roles}
        if names_die and Measure.MOVE_ROLL in measures:  # `rolled a 6 with a d6`
            measures = measures - {Measure.MOVE_ROLL} | {Measure.ROLL}
        if Role.EXTRA in self.roles and Measure.ROLL not in measures:
            raise ValueError(Message("cause.rule.extra", text=self.text))
        if after_move and measures == {Measure.ROLL} and not names_die:
            raise ValueError(Message("cause.rule.which_roll", text=self.text))
        if not measures:
            raise ValueError(Message("cause.rule.of_what", text=self.text, advice=_LOOKS_AT))
        if len(measures) > 1 or len(self._all(Role.SIDES)) > 1:
            raise ValueError(Message("cause.rule.two_things", text=self.text))
        measure, sides = measures.pop(), sum(self._all(Role.SIDES))
        tests = self._range(measure) or [self._negated(*self._test(measure))]
        return [Condition(measure=measure, relation=x, number=n, sides=sides) for x, n in tests]

    def _crisis(self) -> Condition:
        if [role for role in self.roles if role != Role.MEASURE] not in ([], [Role.NOT]) or (
            "players" in self.text.lower()
        ):
            raise ValueError(joined([self.text, Message("cause.rule.crisis")], ": "))
        is_in = int(Role.NOT not in self.roles)
        return Condition(measure=Measure.IN_CRISIS, relation=Relation.EQUAL, number=is_in)

    def _range(self, measure: Measure) -> list[tuple[Relation, int]]:
        """`round 10 to 20`. A die is rolled for each condition, so it can have no range."""
        numbers, relations = self._all(Role.NUMBER), self._all(Role.RELATION, Role.SIGN)
        if len(numbers) != 2 or Role.RANGE not in self.roles or Role.NOT in self.roles:
            return []
        if measure in (Measure.ROLL, *EXTREMES):
            raise ValueError(Message("cause.rule.one_number", text=self.text))
        if relations not in ([], [Relation.AT_LEAST], [Relation.EQUAL]):
            return []
        return [(Relation.AT_LEAST, numbers[0]), (Relation.AT_MOST, numbers[1])]

    def _test(self, measure: Measure) -> tuple[Relation, int]:
        numbers = self._all(Role.NUMBER, Role.ORDINAL)
        relations = self._all(Role.RELATION, Role.SIGN)
        relations += [Relation.AT_MOST] * self.roles.count(Role.RANGE)  # `bis Runde 10`
        if len(numbers) > 1 or len(relations) > 1:
            raise ValueError(Message("cause.rule.compares_twice", text=self.text))
        if Role.EXTREME in self.roles:
            if relations:
                example = f"{MEASURES[measure]} <= 2"
                raise ValueError(Message("cause.rule.which_ranks", text=self.text, example=example))
            is_among = Role.NUMBER in self.roles
            return Relation.AT_MOST if is_among else Relation.EQUAL, numbers[0] if numbers else 1
        if not numbers:
            raise ValueError(
                Message("cause.rule.needs_number", text=self.text, measure=MEASURES[measure])
            )
        if not relations and measure in (Measure.CASH, Measure.ARMY) and numbers[0]:
            raise ValueError(Message("cause.rule.needs_relation", text=self.text))
        if not relations and measure in (Measure.PORTFOLIO, Measure.PLAYERS_OUT) and numbers[0]:
            example = f"{MEASURES[measure]} >= {numbers[0]}"
            raise ValueError(Message("cause.rule.at_least", text=self.text, example=example))
        relation = relations[0] if relations else Relation.EQUAL
        if Role.SIGN in self.roles[1:] and self.roles[0] == Role.NUMBER:  # `12 <= round`
            relation = _other(relation, _MIRRORED)
        return relation, numbers[0]

    def _negated(self, relation: Relation, number: int) -> tuple[Relation, int]:
        if Role.NOT not in self.roles:
            return relation, number
        if relation == Relation.MULTIPLE_OF or self.roles.count(Role.NOT) > 1:
            raise ValueError(Message("cause.rule.not", text=self.text))
        return _other(relation, _OPPOSITES), number


def _other(relation: Relation, pairs: list[tuple[Relation, Relation]]) -> Relation:
    return (dict(pairs) | {b: a for a, b in pairs}).get(relation, relation)
