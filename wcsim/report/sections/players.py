"""Game length, seats, runaway leaders, styles and mechanics."""

from dataclasses import replace

import pandas as pd

from wcsim.analysis.measure import UNKNOWN, level
from wcsim.analysis.outcomes import length_table, seats_table
from wcsim.report.charts import Dots, Estimates, Lines, Reference
from wcsim.report.document import Beside, Block, Chart, Folded, Section, TableBlock
from wcsim.report.sections.board import card_table
from wcsim.report.sections.provenance import not_run
from wcsim.report.sections.writer import Writer, estimates_in, interval_in, line_in
from wcsim.scenario.model.targets import Metric, by_story
from wcsim.stats.estimates import Interval
from wcsim.studies.core.judging import Standing
from wcsim.studies.core.panel import Table
from wcsim.studies.core.playing import Played
from wcsim.studies.evidence.details import table_from
from wcsim.studies.evidence.digests import doubt_of, metrics_by
from wcsim.studies.evidence.model import Depth, Evidence
from wcsim.studies.worth.mechanics import MechanicVerdict, Restriction

# The curve stops once no more than this share of the games is running.
_TAIL = 0.005
_MOSTLY = 0.95


def _win_rates(say: Writer, labels: list[str], table: pd.DataFrame, players: int) -> Dots:
    fair = Reference(1 / players, say("axis.fair_share"))
    x = say.axis("win_rate", share=True)
    return Dots(labels, [estimates_in(table, "win_rate")], x, reference=fair)


def _count_labels(say: Writer, evidence: Evidence) -> list[str]:
    return [say("variation.players", value=count) for count in evidence.by_players]


def _own_bots(say: Writer, evidence: Evidence) -> Writer:
    """For figures from every player count."""
    return say.at([each.table for each in evidence.by_players.values()])


def length_section(say: Writer, evidence: Evidence) -> Section:
    main, early = evidence.main, evidence.match.played.analysis.early_round
    blocks: list[Block] = [say.paragraph("text.counts", interval=say.term("interval"))]
    folded: list[Block] = []
    if len(evidence.played) > 1:
        blocks.append(_length_chart(say.at(evidence.played), evidence))
    blocks.append(_running_chart(say, evidence))
    if len(evidence.by_players) > 1:
        folded.append(_counts_table(_own_bots(say, evidence), evidence))
    elif evidence.match.scenario.sold_for != (main.match.players,):
        blocks.append(not_run(say, evidence, "player_counts"))
    outcomes = evidence.tables["outcomes"]
    happened = outcomes[(outcomes["games"] > 0) | (outcomes["ending"] == "unfinished")]
    folded += [say.table("eliminations", evidence.tables["eliminations"])]
    folded += [say.table("outcomes", happened), say.table("metrics", _metrics(main), round=early)]
    return say.section("length", *blocks, Folded(folded))


def fairness_section(say: Writer, evidence: Evidence) -> Section:
    main, by_seat = evidence.main, evidence.tables["seats"]
    labels = [say("axis.seat", seat=seat) for seat in by_seat["seat"]]
    plot, gap = _win_rates(say, labels, by_seat, main.match.players), main.interval(Metric.SEAT_GAP)
    # The chart credits the highest portfolio with an unfinished game, and the verdict does not.
    claim = "differ" if gap.low > 0 else "close" if main.basics.finished > _MOSTLY else "cut_off"
    value, most = say.estimate(gap.times(100)), say.language.number(gap.high * 100, 1)
    seats = say.chart("seats", plot, claim, value=value, most=most)
    leaders = _leaders(_own_bots(say, evidence), evidence)
    blocks = [Beside(seats, leaders)] if isinstance(leaders, Chart) else [seats, leaders]
    every = [
        table_from(each, seats_table).assign(players=count)
        for count, each in evidence.by_players.items()
    ]
    by_seat = pd.concat(every, ignore_index=True)
    by_seat.attrs = {"shares": ("win_rate",), "pivot": (("seat",), "players", "win_rate")}
    table = _own_bots(say, evidence).table("seats", by_seat, ["seat", "players", "win_rate"])
    return say.section("fairness", *blocks, Folded([table]))


def _counts_table(say: Writer, evidence: Evidence) -> TableBlock:
    """A row for each target, and a column for each player count. Misses are marked."""
    metrics, marked = by_story(evidence.targets or [Metric.MEDIAN_ROUNDS]), set()
    table = pd.DataFrame({"metric": [each.value for each in metrics]})
    for place, (players, played) in enumerate(evidence.by_players.items(), start=1):
        cells = [say.measured(x, played.interval(x), doubt_of(evidence, x)) for x in metrics]
        table[say("variation.players", value=players)] = cells
        marked |= {
            (row, place)
            for row, x in enumerate(metrics)
            if x in evidence.targets and evidence.standing_at(played.table, x) == Standing.MISSED
        }
    return replace(
        say.table("player_counts", table, bots=say.bots([evidence.match.lineup])),
        marked=frozenset(marked),
    )


def _length_chart(say: Writer, evidence: Evidence) -> Chart:
    """A row for each player count, and in it a dot for each kind of bot."""
    metric, played = Metric.MEDIAN_MINUTES, evidence.played
    found = {at: each.interval(metric) for at, each in played.items()}
    known = pd.Series([end for each in found.values() for end in each], dtype=float)
    series = []
    for bots in dict.fromkeys(at.bots for at in played):
        rows = [found.get(Table(count, bots), UNKNOWN) for count in evidence.by_players]
        value, low, high = (pd.Series(each, dtype=float) for each in zip(*rows, strict=True))
        # What lies beyond the round cap runs to the edge of the chart.
        high = high.fillna(low * 0 + 1.15 * known.max())
        series.append(Estimates(say.word("style", bots), value, low, high))
    target = say.target(evidence.targets.get(metric), "x")
    x = say.axis("typical_minutes", limits=(0, None))
    plot = Dots(_count_labels(say, evidence), series, x, target=target)
    ranked = sorted(found.values(), key=level)
    shortest, longest = (_minutes(say, each) for each in (ranked[0], ranked[-1]))
    claim = "endless" if any(pd.isna(each.value) for each in ranked) else "span"
    return say.chart("lengths", plot, claim, shortest=shortest, longest=longest)


def _minutes(say: Writer, interval: Interval) -> str:
    return say.measured(Metric.MEDIAN_MINUTES, interval, 0)


def _leaders(say: Writer, evidence: Evidence) -> Block:
    main, early = evidence.main, evidence.match.played.analysis.early_round
    if not main.has(Metric.EARLY_LEADER_WINS):
        return say.paragraph("trust.no_early_round", round=str(early))
    if not main.match.has_equal_bots:
        return say.paragraph("trust.mixed_bots")
    counts = metrics_by("players", evidence.by_players)
    series = [
        estimates_in(counts, metric.value, say.metric(metric))
        for metric in (Metric.EARLY_LEADER_WINS, Metric.COMEBACK_SHARE)
    ]
    series.append(Estimates(say("axis.fair_share"), 1 / counts["players"]))
    x = say.axis("win_rate", share=True, limits=(0, None))
    plot = Dots(_count_labels(say, evidence), series, x)
    value = say.estimate(main.interval(Metric.EARLY_LEADER_WINS), share=True)
    return say.chart("leaders", plot, "wins", round=early, value=value, players=main.match.players)


def _metrics(main: Played) -> pd.DataFrame:
    return pd.DataFrame(
        {"metric": m.value} | main.interval(m).columns("value") for m in by_story(Metric)
    )


def styles_section(say: Writer, evidence: Evidence) -> Section:
    players = evidence.match.players
    blocks: list[Block] = [say.paragraph("text.styles", style=say.term("style"))]
    folded: list[Block] = []
    if evidence.main.styles is None:
        blocks.append(not_run(say, evidence, "styles"))
    else:
        mixed = say.based_on("styles", players=players)
        ratings, habits = evidence.main.styles.ratings(), evidence.main.styles.habits()
        for table in ratings, habits:
            table["bot"] = [say.word("style", name) for name in table["bot"]]
        plot = _win_rates(say, list(ratings["bot"]), ratings, players)
        blocks.append(mixed.ranking("styles", plot, ratings, "bot", "win_rate"))
        styles = ratings.merge(habits, on="bot")
        styles.attrs["shares"] = ("win_rate", "declined")
        shown = ["bot", "win_rate", "wars", "purchases", "trades"]
        folded.append(mixed.table("styles", styles, shown))
    if evidence.mechanics is None:
        blocks.append(not_run(say, evidence, "mechanics"))
    else:
        chart, costs = _mechanics(say.at([card_table(evidence)]), evidence.mechanics)
        blocks.append(chart)
        folded.append(costs)
    if not evidence.main.match.has_equal_bots:
        blocks.append(say.table("bots", evidence.tables["bots"]))
    if evidence.yardstick is None:
        folded.append(not_run(say, evidence, "yardstick", Depth.THOROUGH))
    else:
        blocks.append(
            say.based_on("yardstick", bots=say.basis).table("yardstick", evidence.yardstick)
        )
    return say.section("styles", *blocks, Folded(folded))


def _mechanics(say: Writer, table: pd.DataFrame) -> list[Block]:
    labels = [
        say(f"axis.{row['restriction']}", mechanic=say.word("mechanic", row["mechanic"]))
        for row in table.to_dict("records")
    ]
    points = Estimates("", *interval_in(table, "cost").times(100))
    plot = Dots(labels, [points], say.axis("cost"), reference=Reference(0))
    forbidden = table[table["restriction"] == Restriction.FORBIDDEN]
    count = int(
        forbidden["verdict"].isin([MechanicVerdict.MATTERS, MechanicVerdict.DECISIVE]).sum()
    )
    claim = "matter" if count else "unclear"
    chart = say.chart("mechanics", plot, claim, count=count, total=len(forbidden))
    shown = ["mechanic", "restriction", "cost", "verdict", "used"]
    games = say.games(int(table["games"].min()))
    return [chart, say.table("mechanics", table, shown, games=games)]


def _running_chart(say: Writer, evidence: Evidence) -> Chart:
    main = evidence.main
    curves = {"": evidence.tables["length"]}
    if evidence.baseline:
        curves = {say("column.after"): evidence.tables["length"]}
        curves[say("column.before")] = table_from(evidence.baseline.played, length_table)
    lines = [line_in(_shown(each), "round", "still_running", key) for key, each in curves.items()]
    y = say.axis("running", share=True, limits=(0, 1.02))
    plot = Lines(lines, say.axis("round", whole=True, limits=(0, None)), y, steps=True)
    median = main.interval(Metric.MEDIAN_ROUNDS)
    claim = "unfinished" if pd.isna(median.value) else "median"
    cap = evidence.match.played.rules.round_cap
    rounds = say.estimate(median)
    if not pd.isna(median.high):
        rounds = (
            f"{say.language.number(median.value)} ({say.language.span(median.low, median.high, 0)})"
        )
    return say.chart("running", plot, claim, rounds=rounds, cap=cap)


def _shown(length: pd.DataFrame) -> pd.DataFrame:
    start = {"round": 0} | {name: 1.0 for name in length if str(name).startswith("still_running")}
    shown = length.head(int((length["still_running"] > _TAIL).sum()) + 1)
    return pd.concat([pd.DataFrame([start]), shown], ignore_index=True)
