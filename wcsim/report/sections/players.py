"""Seats, player counts, runaway leaders, styles and mechanics."""

from dataclasses import replace

import pandas as pd

from wcsim.analysis.outcomes import length_table, seats_table
from wcsim.report.charts import Dots, Estimates, Lines, Reference
from wcsim.report.document import Block, Chart, Section, TableBlock
from wcsim.report.sections.provenance import card_table_paragraph, not_run
from wcsim.report.sections.writer import Writer, estimates_in, interval_in, line_in
from wcsim.scenario.model.targets import Metric, by_story
from wcsim.studies.core.judging import Standing
from wcsim.studies.core.playing import Played
from wcsim.studies.evidence.details import table_from
from wcsim.studies.evidence.digests import doubt_of, metrics_by
from wcsim.studies.evidence.model import Depth, Evidence
from wcsim.studies.worth.mechanics import MechanicVerdict, Restriction

# The curve stops once no more than this share of the games is running.
_TAIL = 0.005


def _win_rates(say: Writer, labels: list[str], table: pd.DataFrame, players: int) -> Dots:
    fair = Reference(1 / players, say("axis.fair_share"))
    x = say.axis("win_rate", share=True)
    return Dots(labels, [estimates_in(table, "win_rate")], x, reference=fair)


def _count_labels(say: Writer, evidence: Evidence) -> list[str]:
    return [say("variation.players", value=count) for count in evidence.by_players]


def seats_section(say: Writer, evidence: Evidence) -> Section:
    main, by_seat = evidence.main, evidence.tables["seats"]
    labels = [say("axis.seat", seat=seat) for seat in by_seat["seat"]]
    plot, gap = (
        _win_rates(say, labels, by_seat, main.match.players),
        main.interval(Metric.SEAT_GAP),
    )
    claim = "differ" if gap.low > 0 else "close"
    value, most = say.estimate(gap.times(100)), say.language.number(gap.high * 100, 1)
    blocks: list[Block] = [say.paragraph("text.counts", interval=say.term("interval"))]
    if len(evidence.by_players) == 1:
        blocks += (
            []
            if evidence.match.scenario.sold_for == (main.match.players,)
            else [not_run(say, evidence, "player_counts")]
        )
    else:
        counts = metrics_by("players", evidence.by_players)
        blocks += [_length_chart(say, evidence, counts), _counts_table(say, evidence)]
    blocks += [
        _running_chart(say, evidence),
        say.paragraph("text.seats"),
        say.chart("seats", plot, claim, value=value, most=most),
    ]
    seats = [
        table_from(each, seats_table).assign(players=count)
        for count, each in evidence.by_players.items()
    ]
    by_seat = pd.concat(seats, ignore_index=True)
    by_seat.attrs = {"shares": ("win_rate",), "pivot": (("seat",), "players", "win_rate")}
    blocks.append(say.table("seats", by_seat, ["seat", "players", "win_rate"]))
    return say.section("seats", *blocks)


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


def _length_chart(say: Writer, evidence: Evidence, counts: pd.DataFrame) -> Chart:
    metrics = (Metric.MEDIAN_MINUTES, Metric.P90_MINUTES)
    series = [estimates_in(counts, metric.value, say.metric(metric)) for metric in metrics]
    target = say.target(evidence.targets.get(Metric.MEDIAN_MINUTES), "x")
    x = say.axis("minutes", limits=(0, None))
    plot = Dots(_count_labels(say, evidence), series, x, target=target)
    ends = [interval_in(counts.iloc[row], "median_minutes") for row in (0, -1)]
    doubt = doubt_of(evidence, Metric.MEDIAN_MINUTES)
    few, many = (say.measured(Metric.MEDIAN_MINUTES, each, doubt) for each in ends)
    fewest, *_, most = evidence.by_players
    return say.chart("lengths", plot, "span", few=few, many=many, fewest=fewest, most=most)


def leaders_section(say: Writer, evidence: Evidence) -> Section:
    main, early = evidence.main, evidence.match.played.analysis.early_round
    blocks: list[Block] = [say.paragraph("text.leaders")]
    if not main.has(Metric.EARLY_LEADER_WINS):
        blocks.append(say.paragraph("trust.no_early_round", round=str(early)))
    elif main.match.has_equal_bots:
        counts = metrics_by("players", evidence.by_players)
        series = [
            estimates_in(counts, metric.value, say.metric(metric))
            for metric in (Metric.EARLY_LEADER_WINS, Metric.COMEBACK_SHARE)
        ]
        series.append(Estimates(say("axis.fair_share"), 1 / counts["players"]))
        x = say.axis("win_rate", share=True, limits=(0, None))
        plot = Dots(_count_labels(say, evidence), series, x)
        value = say.estimate(main.interval(Metric.EARLY_LEADER_WINS), share=True)
        players = main.match.players
        blocks.append(say.chart("leaders", plot, "wins", round=early, value=value, players=players))
    else:
        blocks.append(say.paragraph("trust.mixed_bots"))
    outcomes = evidence.tables["outcomes"]
    happened = outcomes[(outcomes["games"] > 0) | (outcomes["ending"] == "unfinished")]
    blocks += [say.table("eliminations", evidence.tables["eliminations"])]
    blocks += [say.table("outcomes", happened), say.table("metrics", _metrics(main), round=early)]
    return say.section("leaders", *blocks)


def _metrics(main: Played) -> pd.DataFrame:
    return pd.DataFrame(
        {"metric": m.value} | main.interval(m).columns("value") for m in by_story(Metric)
    )


def styles_section(say: Writer, evidence: Evidence) -> Section:
    blocks: list[Block] = [say.paragraph("text.styles", style=say.term("style"))]
    if evidence.main.styles is None:
        blocks.append(not_run(say, evidence, "styles"))
    else:
        ratings, habits = evidence.main.styles.ratings(), evidence.main.styles.habits()
        for table in ratings, habits:
            table["bot"] = [say.word("style", name) for name in table["bot"]]
        plot = _win_rates(say, list(ratings["bot"]), ratings, evidence.match.players)
        blocks.append(say.ranking("styles", plot, ratings, "bot", "win_rate"))
        styles = ratings.merge(habits, on="bot")
        styles.attrs["shares"] = ("win_rate", "declined")
        blocks.append(
            say.table("styles", styles, ["bot", "win_rate", "wars", "purchases", "trades"])
        )
    if not evidence.main.match.has_equal_bots:
        blocks.append(say.table("bots", evidence.tables["bots"]))
    if evidence.mechanics is None:
        blocks.append(not_run(say, evidence, "mechanics"))
    else:
        blocks += [card_table_paragraph(say, evidence), *_mechanics(say, evidence.mechanics)]
    if evidence.yardstick is None:
        blocks.append(not_run(say, evidence, "yardstick", Depth.THOROUGH))
    else:
        blocks.append(say.table("yardstick", evidence.yardstick))
    return say.section("styles", *blocks)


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
