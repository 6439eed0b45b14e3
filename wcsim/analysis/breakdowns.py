"""A game that breaks down: hardly any endings, or hardly any purchases."""

from collections.abc import Mapping
from enum import StrEnum

from scipy.special import bdtr

from wcsim.analysis.house_rules import never_fired
from wcsim.analysis.two_ways import two_ways
from wcsim.message import Alarm
from wcsim.runner.match import Match
from wcsim.runner.run import Basics
from wcsim.runner.runner import Runner
from wcsim.scenario.model.words import Kind
from wcsim.stats.estimates import ALPHA

# Of the games, and of the cities in a game.
FEWEST_ENDINGS, FEWEST_PURCHASES = 0.5, 0.15
_FEWEST_GAMES = 10


class Breakdown(StrEnum):
    ENDINGS = "endings"
    PURCHASES = "purchases"


def _cities(match: Match) -> int:
    return sum(field.kind == Kind.CITY for field in match.scenario.board)


def breakdowns(match: Match, basics: Basics | None) -> list[Breakdown]:
    if basics is None or basics.games < _FEWEST_GAMES:
        return []
    by_chance = bdtr(round(basics.finished * basics.games), basics.games, FEWEST_ENDINGS)
    found = {
        Breakdown.ENDINGS: by_chance < ALPHA,
        Breakdown.PURCHASES: basics.purchases < FEWEST_PURCHASES * _cities(match),
    }
    return [breakdown for breakdown, applies in found.items() if applies]


def alarms_by_breakdown(match: Match, basics: Basics) -> dict[Breakdown, Alarm]:
    values = basics._asdict() | {"players": match.players, "cities": _cities(match)}
    values |= {"cap": match.played.rules.round_cap}
    return {
        breakdown: Alarm(f"note.breakdown.{breakdown}", **values)
        for breakdown in breakdowns(match, basics)
    }


def alarms(match: Match, basics: Basics | None, name: str = "") -> list[str]:
    """`name` says which game is meant, where a result has several."""
    if basics is None:
        return []
    notes = list(alarms_by_breakdown(match, basics).values())
    if ways := two_ways(basics):
        notes.append(Alarm("two_ways.note", players=match.players, ways=ways.in_words))
    return [Alarm("note.breakdown.of", name=name, text=each) if name else each for each in notes]


def alarms_of(runner: Runner, matches: Match | Mapping[str, Match]) -> list[str]:
    """For what the runner has played, followed by the house rules that never fired in it."""
    named = {"": matches} if isinstance(matches, Match) else matches
    notes = [note for name, x in named.items() for note in alarms(x, runner.basics(x), name)]
    unfired = (note for x in named.values() for note in never_fired(x.scenario, runner.basics(x)))
    return [*notes, *dict.fromkeys(unfired)]
