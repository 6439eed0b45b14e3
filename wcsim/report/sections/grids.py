"""The four tables as grids, each with its decision. The report and the player aid share them.

They are exact, and need only the game as one player count plays it.
"""

from collections.abc import Sequence
from typing import NamedTuple, SupportsFloat, TypeVar

import numpy as np
import pandas as pd

from wcsim.odds.border import cross_chance, mean, placed_distribution
from wcsim.odds.influence import conversion_chance
from wcsim.odds.movement import rolled_moves
from wcsim.odds.tables import border_odds, decisions
from wcsim.odds.tables.common import cities_of, most_garrison
from wcsim.odds.tables.decisions import Placing, Stakes, Stance
from wcsim.odds.tables.rule_effects import gain_of_capture, not_counted, rules_at
from wcsim.report.document import Decision, Tile, TileRow, Tiles
from wcsim.report.sections.writer import Writer
from wcsim.scenario.model.house_rules import Trigger
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.words import Kind, PlacementSource, Source
from wcsim.scenario.text.catalog import SETTINGS

T = TypeVar("T")
_MOST_ROWS, _MOST_OWNED, _MOST_CITIES = 12, 4, 5
_SHADES = {Stance.PAY: 0.0, Stance.WITH_SPARE_CORPZ: 0.35, Stance.FIGHT: 0.9}


class Advised(NamedTuple):
    decision: Decision
    grid: Tiles


def spread(items: Sequence[T], most: int) -> list[T]:
    """All of them, or evenly spaced ones from the first to the last."""
    places = np.linspace(0, len(items) - 1, min(most, len(items))).round().astype(int)
    return [items[place] for place in places]


def _chance(say: Writer, chance: SupportsFloat) -> str:
    return say.language.percent(float(chance), 0)


def border_grid(say: Writer, scenario: Scenario) -> Advised:
    """A row for each border on the board."""
    dice, sides = scenario.rules.border_dice, scenario.rules.border_die
    cities, rows = border_odds(scenario)["cities"], []
    means = cities["fee_placed"], cities["mean_fee_rolled"], cities["mean_placed"]
    cities = cities.assign(placing=[each.word for each in map(decisions.placing, *means)])
    for border in sorted(set(cities["border"])):
        alike, chances = (
            cities[cities["border"] == border],
            placed_distribution(border, dice, sides),
        )
        tiles = [Tile(_chance(say, cross_chance(border, sides)))]
        tiles += [Tile(_chance(say, each), shade=float(each)) for each in chances]
        tiles.append(Tile(say.language.number(float(mean(chances)), 2)))
        advice = alike["placing"].iloc[0] if alike["placing"].nunique() == 1 else "mixed"
        tiles.append(Tile(say(f"grid.border.{advice}"), is_strong=True))
        rows.append(TileRow(str(border), tiles, say.listed(alike["name"], _MOST_CITIES)))
    heads = [Tile(say("grid.border.one_die"))]
    heads += [Tile(say("grid.corpz", count=count)) for count in range(dice + 1)]
    heads += [Tile(say("grid.border.mean")), Tile(say("grid.border.advice"))]
    grid = Tiles(
        say("grid.border.title", dice=dice, sides=sides),
        say("column.border"),
        heads,
        rows,
        note_label=say("column.cities"),
        caption=say("grid.border.caption"),
        basis=say("basis.exact"),
    )
    return Advised(_border_decision(say, cities), grid)


def _border_decision(say: Writer, cities: pd.DataFrame) -> Decision:
    placed, gambled, rolled = (cities[cities["placing"] == each.word] for each in Placing)
    others, details = pd.concat([placed, gambled]), []
    if len(rolled):
        riskiest = rolled.sort_values("left_empty").iloc[-1]
        risk = {"border": riskiest["border"], "chance": _chance(say, riskiest["left_empty"])}
        details.append(say("decision.border.gain", count=len(rolled), total=len(cities)))
        details.append(say("decision.border.risk", **risk))
    for key, some in ("gambled", gambled), ("placed", placed):
        details += [say(f"decision.border.{key}", names=say.listed(some["name"], 6))] * bool(
            len(some)
        )
    if rolled.empty or others.empty:
        advice = say(f"decision.border.{'always' if others.empty else 'never'}")
    elif rolled["border"].max() < others["border"].min():
        advice = say("decision.border.up_to", border=rolled["border"].max())
    else:
        fewer, form = (others, "except") if len(others) <= len(rolled) else (rolled, "only")
        advice = say(f"decision.border.{form}", names=say.listed(fewer["name"], 6))
    return Decision(advice, " ".join(details))


def war_grid(say: Writer, scenario: Scenario, wars: pd.DataFrame) -> Advised:
    """`wars` is the table `war` of `combat_odds`."""
    typical, rows, stances = decisions.typical_cities(scenario), [], []
    least: dict[int, Stakes | None] = {}
    for army, against in wars.groupby("army"):
        tiles = []
        for war in against.to_dict("records"):
            size, own = war["garrison"], decisions.stakes(scenario, war["capture"], war["losses"])
            needed = least[size] = decisions.lowest(own, least.get(size))
            stances.append(decisions.stance(needed, typical[size]))
            span = say.language.span(*needed, 0) if needed else ""
            note = say("number.money", amount=span) if span else ""
            tiles.append(Tile(_chance(say, war["capture"]), note, _SHADES[stances[-1]]))
        rows.append(TileRow(str(army), tiles))
    heads = [
        Tile(say("grid.war.garrison", count=size), say("grid.war.stake", sum=say.money(sum(city))))
        for size, city in typical.items()
    ]
    sides = say("odds.die", sides=scenario.rules.combat_die)
    if SETTINGS["rules.combat_die"].source_in(scenario) == Source.INFERRED:
        sides = say("grid.inferred", value=sides)
    worths = {
        "cheap": say.money(scenario.score.corpz),
        "dear": say.money(decisions.replacement_cost(scenario)),
    }
    left_out = not_counted(gain_of_capture(scenario, scenario.score.corpz)[1])
    caption = [say("grid.war.caption", **worths), *_about_fees(say, scenario)]
    grid = Tiles(
        say("grid.war.title", die=sides),
        say("column.army"),
        heads,
        rows,
        legend=[
            Tile(say(f"grid.war.{x.name.lower()}"), shade=_SHADES[x]) for x in reversed(Stance)
        ],
        caption=" ".join([*caption, *map(say.language.worded, left_out)]),
        basis=say("basis.exact"),
    )
    return Advised(_war_decision(say, wars.assign(stance=stances), worths), grid)


def _about_fees(say: Writer, scenario: Scenario) -> list[str]:
    percent, moves_later = decisions.fee_level(scenario)
    notes = [say("grid.fee_level", percent=percent / 100)] * (percent != 100)
    return notes + [say("grid.fees_move")] * moves_later


def _war_decision(say: Writer, table: pd.DataFrame, worths: dict[str, str]) -> Decision:
    """For an army as large as the garrison, so that every attack has all its dice."""
    even = table[table["army"] == table["garrison"]]
    sizes = {x: list(even["garrison"][even["stance"] == x]) for x in reversed(Stance)}
    sizes = {x: each for x, each in sizes.items() if each}
    form = "all" if len(sizes) == 1 else "some"
    headline = " ".join(
        say(f"decision.war.{form}.{x.name.lower()}", sizes=say.counts(each, "or"))
        for x, each in sizes.items()
    )
    best = table.groupby("garrison")["capture"].max()
    details = [say("decision.war.even", **worths)]
    if len(safe := best[best < 0.5]):
        values = {"size": safe.index[0], "army": table["army"].max()}
        details.append(say("decision.war.safe", chance=_chance(say, safe.iloc[0]), **values))
    else:
        details.append(say("decision.war.never_safe", chance=_chance(say, best.min())))
    return Decision(headline, " ".join(details))


def influence_grid(say: Writer, scenario: Scenario) -> Advised:
    """For a board that has influences."""
    rules, dice = scenario.rules, scenario.house.move_dice
    on_board = sum(field.kind == Kind.INFLUENCE for field in scenario.board)
    owned = spread(range(1, on_board + 1), _MOST_OWNED)
    chances = {x: float(conversion_chance(x, rules.move_die, dice)) for x in rolled_moves(scenario)}
    most, rows = max(on_board * rules.influence_corpz, 1), []
    for arrival in spread(list(chances), _MOST_ROWS):
        losses = [chances[arrival] * count * rules.influence_corpz for count in owned]
        tiles = [Tile(_chance(say, chances[arrival]), is_strong=True)]
        tiles += [Tile(say.language.number(each, 1), shade=each / most) for each in losses]
        rows.append(TileRow(str(arrival), tiles))
    heads = [Tile(say("grid.influence.chance"))]
    heads += [
        Tile(say.language.counted("grid.influence.owned", count), say("grid.influence.lost"))
        for count in owned
    ]
    left_out = not_counted(rules_at(scenario, Kind.INFLUENCE, Trigger.LANDS_ON))
    grid = Tiles(
        say("grid.influence.title"),
        say("column.arrival"),
        heads,
        rows,
        caption=" ".join([say("grid.influence.caption"), *map(say.language.worded, left_out)]),
        basis=say("basis.exact"),
    )
    return Advised(_influence_decision(say, scenario, chances, on_board), grid)


def _influence_decision(
    say: Writer, scenario: Scenario, chances: dict[int, float], on_board: int
) -> Decision:
    lost = decisions.mean_conversion(scenario) * on_board * scenario.rules.influence_corpz
    if not lost:
        return Decision(say("decision.influence.harmless"))
    each, typical = decisions.replacement_cost(scenario), decisions.typical_cities(scenario)
    cheaper = [size for size, city in typical.items() if city.fee <= lost * each]
    dearer = max(cheaper, default=0) + 1
    details = [
        say(
            "decision.influence.cost",
            owner=say.language.counted("decision.influence.owner", on_board),
            corpz=say.language.number(lost, 2),
            each=say.money(each),
            cost=say.money(lost * each),
        )
    ]
    if size := dearer if dearer in typical else max(typical, default=0):
        details.append(say("decision.influence.fee", size=size, fee=say.money(typical[size].fee)))
    risky = min(arrival for arrival, chance in chances.items() if chance > 0.5)
    details += [*_about_fees(say, scenario), say("decision.influence.risky", arrival=risky)]
    form = "rather" if dearer in typical else "avoid"
    return Decision(say(f"decision.influence.{form}", size=dearer), " ".join(details))


def portfolio_grid(say: Writer, scenario: Scenario) -> Advised:
    """For some cities, from the cheapest to the dearest."""
    cities, sizes = cities_of(scenario), range(most_garrison(scenario) + 1)
    shown = spread(sorted(cities, key=lambda city: city.price), _MOST_CITIES)
    gains = [
        [decisions.portfolio_gain(scenario, city, size) for size in sizes if size <= city.slots]
        for city in shown
    ]
    top, rows = max(1, *map(max, gains)), []
    for city, own in zip(shown, gains, strict=True):
        tiles = [
            Tile(say.language.number(x, signed=True), shade=(0.25 + 0.75 * x / top) * (x > 0))
            for x in own
        ]
        tiles += [Tile("")] * (len(sizes) - len(own))
        rows.append(TileRow(f"{city.name}, {say.money(city.price)}", tiles))
    source = scenario.rules.placement_source
    worth = say.money(scenario.score.corpz * (source == PlacementSource.ARMY))
    grid = Tiles(
        say("grid.portfolio.title"),
        say("grid.portfolio.city"),
        [Tile(say("grid.corpz", count=size)) for size in sizes],
        rows,
        caption=say(f"grid.portfolio.caption.{source.word}", value=worth),
        basis=say("basis.cards"),
    )
    return Advised(_portfolio_decision(say, scenario), grid)


def _portfolio_decision(say: Writer, scenario: Scenario) -> Decision:
    cities, needed = cities_of(scenario), decisions.corpz_to_gain(scenario)
    form = "never" if needed is None else "always" if needed <= 1 else "from"
    if is_slow := needed is not None and needed > max(scenario.rules.border_dice, 1):
        form = "slow"
    size = most_garrison(scenario) if needed is None else max(needed, 1)
    count = sum(decisions.portfolio_gain(scenario, x, min(size, x.slots)) > 0 for x in cities)
    details = [say("decision.portfolio.count", size=size, count=count, total=len(cities))]
    if is_slow:
        details.append(say("decision.portfolio.later", dice=scenario.rules.border_dice))
    if len(scenario.properties) > len(cities):
        percent = scenario.score.holding_percent
        way = "lose" if percent < 100 else "keep"
        details.append(say(f"decision.portfolio.{way}", percent=percent / 100))
    return Decision(say(f"decision.portfolio.{form}", size=size), " ".join(details))
