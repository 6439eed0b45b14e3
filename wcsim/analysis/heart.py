"""A game with its heart missing: hardly any endings, or hardly any purchases."""

from collections.abc import Mapping
from enum import StrEnum

from scipy.special import bdtr

from wcsim.analysis.house_rules import never_fired
from wcsim.analysis.two_ways import two_ways
from wcsim.message import Alarm
from wcsim.runner.match import Match
from wcsim.runner.run import Pulse
from wcsim.runner.runner import Runner
from wcsim.scenario.model.words import Kind
from wcsim.stats.estimates import ALPHA

# Of the games, and of the cities in a game.
FEWEST_ENDINGS, FEWEST_PURCHASES = 0.5, 0.15
_FEWEST_GAMES = 10


class Lack(StrEnum):
    ENDINGS = "endings"
    PURCHASES = "purchases"


def _cities(match: Match) -> int:
    return sum(field.kind == Kind.CITY for field in match.scenario.board)


def lacks(match: Match, pulse: Pulse | None) -> list[Lack]:
    if pulse is None or pulse.games < _FEWEST_GAMES:
        return []
    by_chance = bdtr(round(pulse.finished * pulse.games), pulse.games, FEWEST_ENDINGS)
    found = {
        Lack.ENDINGS: by_chance < ALPHA,
        Lack.PURCHASES: pulse.purchases < FEWEST_PURCHASES * _cities(match),
    }
    return [lack for lack, applies in found.items() if applies]


def lack_alarms(match: Match, pulse: Pulse) -> dict[Lack, Alarm]:
    values = pulse._asdict() | {"players": match.players, "cities": _cities(match)}
    values |= {"cap": match.played.rules.round_cap}
    return {lack: Alarm(f"note.heart.{lack}", **values) for lack in lacks(match, pulse)}


def alarms(match: Match, pulse: Pulse | None, name: str = "") -> list[str]:
    """`name` says which game is meant, where a result has several."""
    if pulse is None:
        return []
    notes = list(lack_alarms(match, pulse).values())
    if ways := two_ways(pulse):
        notes.append(Alarm("two_ways.note", players=match.players, ways=ways.in_words))
    return [Alarm("note.heart.of", name=name, text=each) if name else each for each in notes]


def alarms_of(runner: Runner, matches: Match | Mapping[str, Match]) -> list[str]:
    """For what the runner has played, followed by the house rules that never fired in it."""
    named = {"": matches} if isinstance(matches, Match) else matches
    notes = [note for name, x in named.items() for note in alarms(x, runner.pulse(x), name)]
    unfired = (note for x in named.values() for note in never_fired(x.scenario, runner.pulse(x)))
    return [*notes, *dict.fromkeys(unfired)]
