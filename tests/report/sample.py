"""A report with every kind of block and chart, and with awkward names."""

import numpy as np
import pandas as pd

from wcsim.report import charts
from wcsim.report import document as doc
from wcsim.report.charts import Axis, Estimates, Line, Reference, Target
from wcsim.report.columns import Column, ColumnKind
from wcsim.report.language import load_language
from wcsim.report.prose import Code, Strong, Term

HOSTILE = ["=1+1", "<b>", "#let", "$x$", "[red]", "a|b", "</script>", '"q" \\ *s* _u_ @r', "{0}"]
LONG = [
    "São João del-Rei e Região Metropolitana",
    "Łódź-Śródmieście",
    "Llanfairpwllgwyngyllgogerychwyrndrobwllllantysiliogogogoch",
]
PLAIN = ["Cairo", "Moscow", "Mumbai", "London", "Zürich", "News", "Lagos", "Tokyo", "Pacific"]
ROUNDS = Axis("Round", whole=True, limits=(0, None))
WINS = Axis("Share of games won", share=True)


def names(count):
    pool = PLAIN + LONG + HOSTILE
    return [pool[i] if i < len(pool) else f"{PLAIN[i % len(PLAIN)]} {i}" for i in range(count)]


def cities(count=70):
    random = np.random.default_rng(1)
    price = random.integers(8, 140, count) * 10
    fair, share = price * random.lognormal(0, 0.2, count), random.uniform(0.02, 0.4, count)
    share[3] = np.nan
    frame = pd.DataFrame({"name": names(count), "price": price, "fair": fair, "share": share})
    return frame.assign(
        fair_low=fair * 0.93,
        fair_high=fair * 1.07,
        share_low=share - 0.006,
        share_high=share + 0.006,
    )


def survival():
    x = np.arange(121)
    curves = [np.exp(-((x / scale) ** 3)) for scale in (45, 70)]
    lines = [
        Line(f"{count} players", x, y, y**1.15, y**0.85)
        for count, y in zip((2, 4), curves, strict=True)
    ]
    running = Axis("Still running", share=True, limits=(0, 1.02))
    return charts.Lines(lines, ROUNDS, running, steps=True, target=Target(30, 60, "Target"))


def loop(count, centre=None):
    values = np.random.default_rng(count).uniform(0.01, 0.04, count)
    values[5] = np.nan
    return charts.Loop(names(count), values, Axis("Share of landings", share=True), centre=centre)


def plots():
    city, x, army = cities(24), np.arange(1, 60), np.arange(1, 11)
    share = Estimates(
        "", city.share, city.share_low, city.share_high, list(city.share > 0.33), "Wins too often"
    )
    fair = Estimates(
        "", city.fair, city.fair_low, city.fair_high, list(city.fair > city.price * 1.2)
    )
    seats = np.array([0.29, 0.25, 0.24, 0.22])
    two = [Estimates(n, v, v - 0.02, v + 0.02) for n, v in (("$x$", seats), ("_b", seats[::-1]))]
    capture = army[:, None] ** 2 / (army[:, None] ** 2 + np.arange(6) ** 2 * 2)
    bands = [charts.Band("9 in 10 games", x * 20, x * 150), charts.Band("Half", x * 50, x * 95)]
    worth = Axis("Portfolio (b)")
    return {
        "survival": survival(),
        "lines": charts.Lines(
            [Line("", [2, 3, 4, 5], seats, seats - 0.01, seats + 0.01)],
            Axis("Players", whole=True),
            WINS,
            target=Target(None, 0.26, "Target", along="y"),
        ),
        "fan": charts.Fan(Line("Median", x, x * 70), bands, ROUNDS, worth),
        "dots": charts.Dots(city.name, [share], WINS, reference=Reference(0.25, "Even share")),
        "strips": charts.Strips(
            [charts.Strip(name, [1, 3, 4, 6, 9], [2, 2, 11], [7]) for name in HOSTILE],
            charts.Axis("Rounds"),
            ("9 in 10", "Half", "Real", "Broken off"),
        ),
        "bars": charts.Dots([f"Seat {n}" for n in range(1, 5)], two, WINS, bars=True),
        "stacked bars": charts.StackedBars(
            LONG, {"Salary": [900, 700, 500], "News": [100, 200, 50], "Tax": [-300, -20, 0]}, worth
        ),
        "areas": charts.StackedAreas(x, {"Cash": 900 - x * 9, "Cities": x * 40}, ROUNDS, worth),
        "heat map": charts.HeatMap(
            [str(n) for n in army],
            [str(n) for n in range(6)],
            capture,
            "Army",
            "Garrison",
            Axis("Chance of capture", share=True),
            inside=capture > 0.6,
            boundary="Below the line, fight",
        ),
        "duels": charts.HeatMap(
            LONG,
            [*LONG, "<b>"],
            [[0.5, 0.7, 0.2, np.nan]] * 3,
            "Bot",
            "Opponent",
            WINS,
            margins=np.full((3, 4), 0.02),
            centre=0.5,
        ),
        "scatter": charts.Scatter(
            city.name, city.price, fair, Axis("Price (b)"), Axis("Fair price (b)"), "Fairly priced"
        ),
        "loop": loop(40),
    }


def summary(language):
    gap = Term("Seat gap", "The best seat's win rate less the worst seat's.")
    measures = [gap, "Median length of a game in minutes", "Games that reach an ending", *LONG[:2]]
    scores = [
        doc.ScorecardRow(
            measures[row % 5],
            language.estimate(
                0.251 * (row + 1) / 3, 0.08 * (row + 1), 0.09 * (row + 1), share=True
            ),
            f"≤ {language.percent(0.05, 0)}",
            list(doc.Status)[row % 3],
            "worst with 6 players" if row % 3 else "",
        )
        for row in range(8)
    ]
    findings = [
        doc.Finding(
            f"{name} costs too little.",
            "Whoever buys it first wins 31% of games (29–33), against an even share of 25%. "
            "That holds for every bot and every player count that was tried.",
            ("Raise its price to 340b: ", Code("--set cities.cairo.price=340")),
        )
        for name in (LONG[0], *HOSTILE[:4])
    ]
    trust = [
        (Strong("The board is a stand-in."), " Type in the printed cards before you act on it."),
        "Twelve values that the rulebook leaves open are assumed.",
        "3% of games were stopped at the round cap, and count as unfinished.",
        "Findings 2 and 4 depend on how the bots play.",
        "Table talk, alliances and bluffing are not modelled.",
    ]
    curve = doc.Chart("Half of all games are over by round 62", "Two falling curves", survival())
    verdict = "The game runs too long with five or six players, and the first seat wins too often."
    return [
        doc.Verdict(f"{verdict} Three of eight targets are met.", doc.Status.MISSED),
        doc.Scorecard(scores),
        doc.Findings(findings),
        doc.Beside(curve, doc.TrustBox(trust)),
    ]


def tables():
    columns = [
        Column("name", "City"),
        Column("price", "Price"),
        Column("fair", "Fair price", term="The price at which buying neither helps nor hurts."),
        Column("share", "Buyer wins", ColumnKind.SHARE),
    ]
    wide = pd.DataFrame({"name": LONG} | {f"fee_{n}": [1234567.5 * n, -n, 0] for n in range(20)})
    war = pd.DataFrame(
        [(a, g, a / (a + g)) for a in range(1, 5) for g in range(6)],
        columns=["army", "garrison", "capture"],
    )
    war.attrs.update(shares=("capture",), pivot=(("army",), "garrison", "capture"))
    return [
        doc.TableBlock(
            "prices", "Prices against fair prices", cities(), columns, "From 10,000 games."
        ),
        doc.TableBlock("fees", "A wide table", wide),
        doc.TableBlock("war", "A matrix", war),
        doc.TableBlock("none", "An empty table", cities().iloc[:0], columns),
    ]


def tiles():
    rows = [
        doc.TileRow(name, [doc.Tile(f"{n}%", "from 10b", n / 100) for n in (0, 50, 100)], name)
        for name in (LONG[2], *HOSTILE)
    ]
    heads = [doc.Tile("Head", "note")] * 3
    return doc.Tiles(
        "A grid", "City", heads, rows, "Notes", [doc.Tile("<b>", shade=1)], basis="4 bots"
    )


def sample_document(code="en"):
    language = load_language(code)
    interval = Term("interval", "The range that holds the true value 19 times in 20.")
    text = doc.Paragraph(("Every estimate has its ", interval, ". " + "Dice are fickle. " * 14))
    drawn = [
        doc.Chart(
            f"The {kind} chart states its finding", f"A {kind} chart", plot, "From 10,000 games."
        )
        for kind, plot in plots().items()
    ]
    folded = doc.Folded([doc.TableBlock("more", "For look-up", pd.DataFrame({"games": [4711]}))])
    how = [
        doc.NotRun("Fair prices take several minutes.", "wcsim report --thorough"),
        doc.Bullets([*HOSTILE, *LONG]),
        doc.Command('wcsim report "C:\\Spiele\\Größe 2" --seed 1 ' + "--set start.cash=2000 " * 5),
    ]
    return doc.Document(
        "World Control: balance report",
        "Scenario standard · 4 players · 10,000 games",
        language,
        [*summary(language), doc.Lead(HOSTILE[0])],
        [
            doc.Section("Charts", [text, *drawn[:3], doc.Section(LONG[0], drawn[3:])]),
            doc.Section("Tables <b> #let", [text, *tables(), doc.PageBreak()]),
            doc.Section("A page", [doc.Decision("Roll.", "<b>"), tiles(), folded], is_page=True),
            doc.Section("How this was made", how),
        ],
        meta={"seed": np.int64(7), "scenario": "=1+1", "bots": ["balanced", "warlord"]},
        notes=["Games at the round cap stay in every denominator."],
        data=[doc.TableBlock("raw", "Only in the workbook", pd.DataFrame({"games": [3]}))],
    )
