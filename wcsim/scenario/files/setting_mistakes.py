"""Settings that can be played, but are hardly meant: alone, or together with others."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from wcsim.message import Message, counted
from wcsim.scenario.model.limits import MAX_PLAYERS, MIN_PLAYERS
from wcsim.scenario.model.words import WILD, Kind, Victory
from wcsim.scenario.overrides.draft import Draft
from wcsim.scenario.text.catalog import SETTINGS
from wcsim.scenario.text.names import listed
from wcsim.scenario.text.player_counts import counts_text

_FAR_FROM_STANDARD = 10
FAR_OFF = "is far off the standard"
NO_NEWS = Message("cause.setting.no_news")
# Each of these only refines another setting.
_REFINES = {
    "house.dealt_cities_cost": "house.dealt_cities",
    "house.fee_growth_from": "house.fee_growth_percent",
    "house.fee_growth_every": "house.fee_growth_percent",
}
# A smaller percentage of a fee looks like a factor.
_LEAST_PERCENT = 10


class Mistake(NamedTuple):
    keys: tuple[str, ...]  # or their starts, that together make it; the likeliest first
    cause: str


def setting_faults(draft: Draft) -> Iterator[Mistake]:
    if 1 < (percent := draft.settings["house.block_fee_percent"]) < _LEAST_PERCENT:
        cause = Message("cause.setting.block_factor", percent=percent)
        yield Mistake(("house.block_fee_percent",), cause)


def setting_mistakes(draft: Draft) -> Iterator[Mistake]:
    """In the games of every count that is sold, or that has values of its own."""
    sold = draft.settings["analysis.players"]
    counts = sorted({*(sold or range(MIN_PLAYERS, MAX_PLAYERS + 1)), *draft.players})
    found: dict[Mistake, list[int]] = {}
    for players in counts:
        played = draft.for_players(players)
        checks = _amounts(played), *(x(played, players) for x in (_supplies, _house, _victory))
        for mistake in (each for check in checks for each in check):
            found.setdefault(mistake, []).append(players)
    for (keys, cause), players_hit in found.items():
        own = tuple(f"players.{players}.{key}" for players in players_hit for key in keys)
        if players_hit == counts:
            yield Mistake(keys + own, cause)
        else:
            yield Mistake(
                own + keys,
                Message("cause.file.with_players", players=listed(players_hit), cause=cause),
            )
    yield from _without_effect([draft.for_players(players).settings for players in counts])
    for players in sorted(draft.players):
        if sold and players not in sold and draft.players[players]:
            cause = Message("cause.setting.unsold", players=players, sold=counts_text(sold))
            yield Mistake((f"players.{players}", "analysis.players"), cause)


def _without_effect(by_count: Sequence[Mapping[str, object]]) -> Iterator[Mistake]:
    for key, main in _REFINES.items():
        is_changed = any(each[key] != SETTINGS[key].default for each in by_count)
        if is_changed and not any(each[main] for each in by_count):
            yield Mistake((key,), Message("cause.setting.idle", key=key, main=main))


def _amounts(draft: Draft) -> Iterator[Mistake]:
    settings = draft.settings
    for key, setting in SETTINGS.items():
        if setting.type.is_money and not setting.type.is_list:
            low, high = sorted((settings[key], setting.default))
            if low and high >= _FAR_FROM_STANDARD * low:
                figures = {"figure": settings[key], "usual": setting.default}
                yield Mistake((key,), Message("cause.far_off_standard", **figures))
    for before, after in pairwise(settings["oceans.fees"]):
        if after < before:
            yield Mistake(
                ("oceans.fee",),
                Message("cause.setting.ocean_fee_falls", before=before, after=after),
            )
    if settings["stoxx.bank_pays"] > settings["stoxx.bank_charges"]:
        keys = "stoxx.bank_pays", "stoxx.bank_charges"
        yield Mistake(keys, Message("cause.setting.bank_loses"))
    cheapest = min((field.price for field in draft.board if field.is_property), default=0)
    if cheapest > settings["start.cash"] and not settings["bonus.cash"]:
        cause = Message("cause.setting.too_poor", cheapest=cheapest)
        yield Mistake(("start.cash", "bonus.cash"), cause)


def _supplies(draft: Draft, players: int) -> Iterator[Mistake]:
    settings = draft.settings
    sides = settings["rules.move_die"]
    if any(count and sides < face != WILD for face, count in draft.piles["leader"].items()):
        cause = Message("cause.setting.above_die", sides=sides)
        yield Mistake(("piles.leader", "rules.move_die"), cause)
    # An empty pile or supply takes that part out of the game on purpose.
    for pile, counts in draft.piles.items():
        for section, takers in ("start", players), ("bonus", 1):
            key, size = f"{section}.{pile}_cards", sum(counts.values())
            if 0 < size < settings[key] * takers:
                cause = Message(
                    f"cause.setting.small_pile.{section}",
                    size=size,
                    pile=pile.title(),
                    cards=settings[key],
                )
                yield Mistake((key, f"piles.{pile}"), cause)
    for key in "stoxx.small_set", "stoxx.large_set":
        if 0 < (supply := settings["stoxx.supply"]) < settings[key]:
            cause = Message("cause.setting.no_set", size=settings[key], supply=supply)
            yield Mistake((key, "stoxx.supply"), cause)
    has_news_field = any(field.kind == Kind.NEWS for field in draft.board)
    if has_news_field and not any(card.count for card in draft.news):
        yield Mistake(("news",), NO_NEWS)


def _house(draft: Draft, players: int) -> Iterator[Mistake]:
    settings, kinds = draft.settings, [field.kind for field in draft.board]
    dealt, cities = settings["house.dealt_cities"], kinds.count(Kind.CITY)
    if 0 < cities < dealt * players:
        cause = Message("cause.setting.few_cities", cities=cities, dealt=dealt)
        yield Mistake(("house.dealt_cities",), cause)
    if settings["house.jackpot"] and kinds and Kind.VACATION not in kinds:
        yield Mistake(("house.jackpot",), Message("cause.setting.no_vacation"))
    if settings["house.block_fee_percent"] != 100 and not any(x.region for x in draft.board):
        yield Mistake(("house.block_fee_percent",), Message("cause.setting.no_regions"))


def _victory(draft: Draft, players: int) -> Iterator[Mistake]:
    settings = draft.settings
    victory, cap = settings["rules.victory"], settings["rules.round_cap"]
    if victory == Victory.PORTFOLIO and (rounds := settings["rules.portfolio_rounds"]) > cap:
        cause = Message("cause.setting.after_cap", rounds=rounds, cap=cap)
        keys = "rules.portfolio_rounds", "rules.round_cap", "rules.victory"
        yield Mistake(keys, Message("cause.setting.no_portfolio", cause=cause))
    if victory == Victory.BLOCK_PARTY and draft.board:
        is_small = players <= settings["block_party.small_table"]
        key = f"block_party.{'small_table_' * is_small}blocks"
        regions = len({field.region for field in draft.board if field.region})
        if settings[key] > regions:
            has = (
                counted("cause.setting.regions", regions)
                if regions
                else Message("cause.setting.regions.none")
            )
            cause = Message("cause.setting.few_regions", blocks=settings[key], has=has)
            yield Mistake(
                (key, "rules.victory"), Message("cause.setting.no_block_party", cause=cause)
            )
    fees = [fee for field in draft.board for fee in field.fees]
    if victory == Victory.LAST_STANDING and fees and not any(fees):
        cause = Message("cause.setting.no_fees")
        yield Mistake(("cities", "regions", "rules.victory"), cause)
