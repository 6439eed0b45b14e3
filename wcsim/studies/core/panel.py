"""The tables at which a game is judged: its player counts, times its kinds of bot."""

from collections.abc import Collection, Iterable
from typing import NamedTuple, get_args

from wcsim.bots.catalogue import find_bot
from wcsim.bots.spec import LEARNED
from wcsim.message import Message, joined
from wcsim.runner.match import Match
from wcsim.scenario.model.limits import MAX_PLAYERS, MIN_PLAYERS
from wcsim.scenario.model.settings import BotKind

PLAYER_COUNTS = range(MIN_PLAYERS, MAX_PLAYERS + 1)


class Table(NamedTuple):
    players: int
    bots: str  # a line-up, as the option takes it

    @property
    def has_experts(self) -> bool:
        return LEARNED.name in self.bots.split(",")


def table_of(match: Match) -> Table:
    return Table(match.players, match.lineup)


def with_players(match: Match, players: int) -> Match:
    return (
        match if players == match.players else match.but(bots=(match.bots * MAX_PLAYERS)[:players])
    )


def seated(match: Match, table: Table) -> Match:
    """Without a judge, who changes no game."""
    match = with_players(match, table.players).but(judge=None)
    is_seated = match.lineup == table.bots
    return match if is_seated else match.but(bots=(find_bot(table.bots),) * table.players)


def counts_of(match: Match) -> tuple[int, ...]:
    """The player counts that are judged: those that the game is sold for, and the match's."""
    return tuple(sorted({match.players, *match.scenario.sold_for}))


def kinds_of(match: Match) -> tuple[str, ...]:
    """Bots that are named take the place of `analysis.bots`."""
    return (match.lineup,) if match.bots_named else match.scenario.analysis.bots


def panel_of(match: Match) -> list[Table]:
    """Every table of the brief."""
    return [Table(n, bots) for n in counts_of(match) for bots in kinds_of(with_players(match, n))]


def own_tables(match: Match) -> list[Table]:
    """The match's bots, with each player count of the brief."""
    return [table_of(with_players(match, count)) for count in counts_of(match)]


def quick_tables(match: Match) -> list[Table]:
    """Those that need no practice first, unless it is the match's own bots who do."""
    own = own_tables(match)
    return [each for each in panel_of(match) if each in own or each.bots != LEARNED.name]


def by_kind(tables: Iterable[Table]) -> list[tuple[list[str], list[int]]]:
    """Kinds of bot with their player counts. Kinds that have the same counts stand together."""
    counts: dict[str, list[int]] = {}
    places = {kind: place for place, kind in enumerate(get_args(BotKind))}
    for players, bots in sorted(tables, key=lambda x: (places.get(x.bots, 0), x.players)):
        counts.setdefault(bots, []).append(players)
    kinds: dict[tuple[int, ...], list[str]] = {}
    for bots, players_seen in counts.items():
        kinds.setdefault(tuple(players_seen), []).append(bots)
    return [(names, list(each)) for each, names in kinds.items()]


def tables_in_words(tables: Collection[Table]) -> str:
    """Such as: family, balanced (3, 4 players); learned (5 players)."""
    parts = [
        Message("cell.tables", bots=bots, players=players) for bots, players in by_kind(tables)
    ]
    return joined(parts, "; ")
