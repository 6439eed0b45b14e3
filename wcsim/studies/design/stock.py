"""The rules that a search may change or add, at the strengths that suit a scenario."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from wcsim.runner.match import Match
from wcsim.scenario.model.limits import MAX_PLAYERS
from wcsim.scenario.model.news import Effect
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.targets import DEFAULT_TARGETS, Metric
from wcsim.scenario.model.words import Kind, Source, Victory
from wcsim.scenario.overrides.apply import rounding_step
from wcsim.scenario.overrides.override import Override
from wcsim.scenario.text.catalog import SETTINGS
from wcsim.studies.core.describing import cards_showing, describe
from wcsim.studies.core.effects import Changes, changed
from wcsim.studies.core.judging import brief_targets
from wcsim.studies.core.panel import counts_of
from wcsim.studies.design.idea import Idea
from wcsim.studies.design.lever import ON, Chosen, Dial, Lever, by_settings, for_all
from wcsim.studies.design.printable import round_numbers

# The settings that move a game most, with their reach. These three may differ by player count.
_AT_SETUP = {"start.cash": 1, "start.corpz": 0.8, "bonus.cash": 0.7}
_REACH = _AT_SETUP | {"rules.border_dice": 0.5, "rules.portfolio_rounds": 1}
# They need other dice or tokens, or only mean something beside another setting.
_LEFT_ALONE = ("_die", "stoxx.supply", "_set", "rules.craps", "block_party.", "score.", "house.")
_FURTHEST, _FEW = 3, 5
# What each later seat gets, as parts of the starting cash.
_SEAT_STEPS = (0.02, 0.04, 0.08)
# How fast fees rise: by so many percent, every so many rounds.
_GROWTH = ((25, 10), (50, 10), (100, 10), (100, 5), (100, 3), (200, 3))


def is_assumed(key: str) -> bool:
    """A reading of the rulebook or a way of measuring, which is not the designer's to win with."""
    setting = SETTINGS.get(key.split(".", 2)[2] if key.startswith("players.") else key)
    if setting is None or setting.section == "house" or setting.name == "portfolio_rounds":
        return False
    return setting.source == Source.ASSUMED


def _place(factor: float) -> float:
    return math.log(factor) / math.log(_FURTHEST)


def _setting(match: Match, key: str, places: Mapping[Any, float], **traits: Any) -> Iterator[Lever]:
    """Without the value that it has, and nothing if no other is left."""
    now = SETTINGS[key].shown(SETTINGS[key].value_in(match.played))
    places = {value: place for value, place in places.items() if value != now}
    dial = Dial.of(places, by_players=traits.pop("by_players", False))
    if cards := frozenset(cards_showing(match.scenario, key)):
        traits["cards"] = lambda _: cards
    if places:
        changes = by_settings(match, lambda value: {key: value})
        yield Lever(key, (dial,), changes, keys=frozenset([key]), **traits)


def settings(match: Match) -> Iterator[Lever]:
    """Every number and switch that the rulebook gives."""
    scenario = match.played
    for key, setting in SETTINGS.items():
        now = setting.value_in(scenario)
        is_idle = key == "rules.portfolio_rounds" and scenario.rules.victory != Victory.PORTFOLIO
        if is_idle or is_assumed(key) or key.endswith(_LEFT_ALONE) or key.startswith(_LEFT_ALONE):
            continue
        if type(now) is bool:
            yield from _setting(match, key, {not now: 1}, bother=1.5)
        elif type(now) is int and now:
            # One die in place of three is another game, where a third of the cash is not.
            furthest = _FURTHEST if now > _FEW else 2
            most = min((setting.type.bounds or (0, math.inf))[1], now * furthest)
            values = round_numbers(now / furthest, most, rounding_step(scenario, key))
            by_players = key in _AT_SETUP or key == "rules.portfolio_rounds"
            places = {each: _place(each / now) for each in values}
            traits = {"reach": _REACH[key]} if key in _REACH else {"bother": 1.5}
            yield from _setting(match, key, places, by_players=by_players, **traits)


def _wanted_minutes(scenario: Scenario) -> tuple[float, float]:
    band = scenario.all_targets.get(Metric.MEDIAN_MINUTES)
    if band is None or band.high is None:
        band = DEFAULT_TARGETS[Metric.MEDIAN_MINUTES]
    high = band.high or 0
    return band.low or high / 2, high


def _rounds(match: Match) -> Dial:
    """The rounds from which a rule may apply. The earlier, the further from no change."""
    seconds, counts = match.played.analysis.seconds_per_turn, counts_of(match)
    turns = max(_wanted_minutes(match.scenario)[1] * 60 / seconds, 20 * counts[-1])
    first, last = turns / counts[-1] / 6, turns / counts[0]
    values = [x for x in range(2, 1000) if first <= x <= last and (x % 5 == 0 or x in (2, 8, 12))]
    values = values[:: math.ceil(len(values) / 20)]
    return Dial.of({each: 1.5 - 1.4 * each / last for each in values}, by_players=True, strain=0.2)


def known_rules(match: Match, *, with_clock: bool) -> Iterator[Lever]:
    """The well-known house rules."""
    scenario, most = match.played, max(counts_of(match))
    outs = {1: 1.0} | ({2: 0.6} if most > 3 else {})
    if most > 2:
        yield from _setting(match, "house.end_after_out", outs, reach=1.5, ends_early=True)
    if with_clock:
        low, high = _wanted_minutes(match.scenario)
        limits = (max(round((low + (high - low) * part) / 5), 1) * 5 for part in (0.75, 0.25))
        places = dict(zip(limits, (0.8, 1), strict=True))
        yield from _setting(match, "house.time_limit_minutes", places, reach=1.5, ends_early=True)
    yield from _setting(match, "house.auction", {True: 1}, reach=0.7, bother=1.5)
    # At least half of the cities stay for sale.
    each = sum(field.kind == Kind.CITY for field in scenario.board) // most // 2
    dealt = {count: count / each for count in range(1, min(each, 4) + 1)}
    yield from _setting(match, "house.dealt_cities", dealt, reach=0.6)
    step = rounding_step(scenario, "start.cash")
    extras = (round_numbers(scenario.start.cash * x, math.inf, step)[0] for x in _SEAT_STEPS)
    seats = {
        ";".join(str(seat * extra) for seat in range(MAX_PLAYERS)): part / _SEAT_STEPS[-1]
        for extra, part in zip(extras, _SEAT_STEPS, strict=True)
    }
    is_asked = Metric.SEAT_GAP in brief_targets(scenario)
    yield from _setting(match, "house.seat_cash", seats, reach=0.5 if is_asked else 0.25)
    yield from _setting(match, "house.move_dice", {2: 1}, reach=0.6, bother=1.5)
    yield from _setting(match, "house.hand_limit", {3: 0.5, 2: 0.9, 1: 1.5}, reach=0.4)
    yield from _setting(match, "house.block_fee_percent", {200: 0.6, 300: 1}, reach=0.4)
    yield from _setting(match, "house.jackpot", {True: 1}, bother=1.5)
    keys = tuple(f"house.fee_growth_{part}" for part in ("percent", "every", "from"))
    pace = Dial(_GROWTH, [0.2 * (n + 2) for n in range(len(_GROWTH))])
    growth = by_settings(match, lambda rise, first: dict(zip(keys, (*rise, first), strict=True)))
    yield Lever(
        keys[0], (pace, _rounds(match)), growth, 1, 1.5, keys=frozenset([*keys, "inflation"])
    )


def _row(text: str) -> Changes:
    return (Override("house_rules.add", text),)


def _rule(name: str, form: str, places: Mapping[Any, float], **traits: Any) -> Lever:
    changes = for_all(lambda value: _row(form.format(value)))
    return Lever(name, (Dial.of(places),), changes, **traits)


def usual_rules(match: Match) -> Iterator[Lever]:
    """Rules that designers often write for themselves."""
    scenario = match.played
    times = {factor: math.log10(factor) for factor in (2, 3, 5, 10, 20)}
    if max(counts_of(match)) > 2:
        form = "goes out | | fees x{} from now on"
        yield _rule("sudden death", form, times, reach=1, bother=1.2)

    def inflation(chosen: Chosen) -> Changes:
        factor, first = chosen[match.players]
        counts = range(min(chosen), max(chosen) + 1)
        # A count that the game is not sold for goes with the next that it is.
        rounds = [chosen[min(x for x in chosen if x >= count)][1] for count in counts]
        if len(set(rounds)) > 1:
            first = f"{'/'.join(map(str, rounds))} for {'/'.join(map(str, counts))} players"
        return _row(f"each round | round >= {first} | fees x{factor} from now on")

    dials = Dial.of(times), _rounds(match)
    yield Lever("inflation", dials, inflation, 1, 1.2, keys=frozenset(["inflation"]))
    levels = {f"{round(100 * x) - 100:+}%": _place(x) for x in (0.5, 1.5)}
    levels |= {f"x{each} from now on": _place(each) for each in (2, 3, 4)}
    yield _rule("fee level", "setup | | fees {}", levels, reach=1, bother=1.5)
    cash, step = (
        scenario.bonus.cash or scenario.start.cash / 8,
        rounding_step(scenario, "bonus.cash"),
    )
    aid = {each: each / cash / 3 for each in round_numbers(cash / 2, 3 * cash, step)[::2]}
    if aid:
        yield _rule("catch-up", "passes start | is last | +{}b", aid, reach=0.5, bother=1.5)
    yield _rule("spoils of war", "conquers | | +{} corpz", {1: 0.5, 2: 1}, bother=1.5)
    if scenario.rules.victory == Victory.LAST_STANDING:
        victory = {Victory.BLOCK_PARTY.word: 1}
        yield from _setting(match, "rules.victory", victory, reach=0.7, bother=2, ends_early=True)


def news(match: Match) -> Iterator[Lever]:
    """Taking a card out of the pile, or printing as many again."""
    for number, card in enumerate(match.scenario.news, 1):
        if card.count:
            key, dial = f"news.{number}.count", Dial([0, 2 * card.count], [-1, 1])
            changes = by_settings(match, lambda count, key=key: {key: count})
            cards = lambda _, title=card.title: frozenset([title])  # noqa: E731
            yield Lever(key, (dial,), changes, 0.12, rules=0, cards=cards)


def _endings(scenario: Scenario) -> object:
    """All that can end a game with several players left."""
    versions = [scenario, *map(scenario.for_players, scenario.players)]
    settings = {
        (x.rules.victory, x.house.end_after_out, x.house.time_limit_minutes) for x in versions
    }
    return settings, [each for each in scenario.all_steps if each.effect == Effect.END_GAME]


def own_ideas(match: Match, ideas: Sequence[Idea]) -> Iterator[Lever]:
    for idea in ideas:
        described = describe(match.scenario, changed(match, idea.changes).scenario)
        old, new, cards = described.old, described.new, frozenset(described.cards)
        keys = frozenset(x.key for x in described.changes if not x.key.startswith("house_rules"))
        yield Lever(
            idea.name,
            (ON,),
            lambda _, idea=idea: idea.changes,  # type: ignore[misc]
            reach=1,
            bother=0.7,
            rules=described.rules,
            keys=keys,
            cards=lambda _, cards=cards: cards,  # type: ignore[misc]
            ends_early=_endings(new) != _endings(old),
            is_own=True,
        )
