"""One cause that fills many cells of a table is said once."""

import re
from collections.abc import Iterable
from itertools import groupby

from wcsim.errors import Problem
from wcsim.message import Message, joined
from wcsim.scenario.text.names import listed

# So many are still clearer one by one.
FEW = 3
_MOST_VALUES = 12
_SPOT = re.compile(
    r"(?P<sheet>.*?), (?P<row>row [0-9]+|column [A-Z]+(?: \(.*\)$)?)(?:, (?P<column>.*))?"
)
_VALUE = re.compile(
    r"(?:the column )?('.*?'|-?[0-9][0-9.]*)(?= (?:is|may|has|stands|looks|seems) )"
)


def without_repeats(problems: Iterable[Problem]) -> list[Problem]:
    return _merged(_merged(dict.fromkeys(problems), "column", "row"), "row", "column")


def _merged(problems: Iterable[Problem], shared: str, differing: str) -> list[Problem]:
    groups: dict[object, list[tuple[Problem, str]]] = {}
    for problem in problems:
        spot, value = _SPOT.fullmatch(problem.place), _VALUE.match(problem.cause)
        cause = problem.cause[value.end() :] if value else problem.cause
        if spot and spot[differing]:
            key = spot["sheet"], spot[shared], cause
            groups.setdefault(key, []).append((problem, spot[differing]))
        else:
            groups[problem] = [(problem, "")]
    return [each for group in groups.values() for each in _summed_up(group)]


def _summed_up(group: list[tuple[Problem, str]]) -> list[Problem]:
    if len(group) <= FEW:
        return [problem for problem, _ in group]
    (first, _), *others = group
    names = [name for _, name in others]
    if len(others) <= _MOST_VALUES and any(each.cause != first.cause for each, _ in others):
        values = [_VALUE.match(each.cause) for each, _ in others]
        where = listed(
            [f"{x[1]} in {y}" if x else y for x, y in zip(values, names, strict=True)], _MOST_VALUES
        )
    else:
        where = spots(names)
    return [
        Problem(first.place, joined([first.cause, Message("cause.file.likewise", names=where)]))
    ]


def spots(names: list[str]) -> str:
    """`rows 4, 7-12 and 15` for these rows, or else a list."""
    if len(names) < 2 or not all(re.fullmatch("row [0-9]+", name) for name in names):
        return listed(names, 20)
    numbers = enumerate(sorted({int(name[4:]) for name in names}))
    runs = [[n for _, n in run] for _, run in groupby(numbers, lambda pair: pair[1] - pair[0])]
    parts = [
        x for run in runs for x in (map(str, run) if len(run) < 3 else [f"{run[0]}-{run[-1]}"])
    ]
    return Message("cause.sheet.rows", numbers=listed(parts, 20))
