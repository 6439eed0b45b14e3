"""The balance report's length and order, on boards of every size."""

import re
from dataclasses import replace

import pytest
from openpyxl import load_workbook
from pypdf import PdfReader

from wcsim.api.options import match_of, runner_of
from wcsim.report import document as doc
from wcsim.report.folder import write_report
from wcsim.report.language import load_language
from wcsim.report.sections.balance_report import balance_report
from wcsim.report.sections.board import prices_section
from wcsim.report.sections.writer import Writer
from wcsim.scenario.files.load import load_scenario
from wcsim.scenario.model.scenario import Scenario
from wcsim.studies.evidence.flaws import Flaw, FlawTopic
from wcsim.studies.evidence.gathering import PLANS, gather
from wcsim.studies.evidence.model import Depth

TITLES = ["Border crossings", "Combat", "Influence conversions", "Portfolio values"]
# The workbook's sheets, by which programs and links know the tables.
SHEETS = """player_counts seats prices_brief properties_brief eliminations outcomes metrics styles
mechanics variations pieces stoxx portfolio_rounds portfolio_places portfolio_parts bank
border_brief border_cities_brief break_even combat_brief influence assumptions border border_cities
combat attacks fights conversions portfolio properties landings length habits scorecard all_metrics
prices settings box"""


def sized(count, kinds):
    """The standard fields over and over, or a few of them, with names as long as they may be."""
    standard = load_scenario()
    fields = [x for x in standard.board if x.kind.word in kinds]
    board = [dict(standard.board[0])]
    for position in range(1, count):
        field, letters = fields[position * 7 % len(fields)], divmod(position, 26)
        name = f"{field.name} {'an der Langen Donau ' * 3}{''.join(chr(97 + x) for x in letters)}"
        board.append(dict(field) | {"position": position, "name": name, "censors": False})
    rules = dict(standard.rules) | {"victory": "portfolio", "portfolio_rounds": 30}
    return Scenario.model_validate(dict(standard) | {"board": board, "news": (), "rules": rules})


def gathered(count, players, kinds=("city", "influence", "news")):
    match = match_of("standard", {"players": players, "bots": "balanced"})
    plan = replace(
        PLANS[Depth.USUAL], proposal=0, reasons=0, prices=25, other_cards=0, variations=0.15
    )
    plan = replace(plan, styles=3, player_counts=0.15)
    with runner_of({"jobs": 1}) as runner:
        return gather(runner, match.but(scenario=sized(count, kinds)), 200, Depth.USUAL, plan=plan)


@pytest.fixture(scope="module")
def large():
    return gathered(120, 6)


def everything(blocks, folded=False):
    for block in blocks:
        if isinstance(block, doc.Section | doc.Folded):
            yield from everything(block.blocks, folded or isinstance(block, doc.Folded))
        elif isinstance(block, doc.Beside):
            yield from everything([block.left, block.right], folded)
        else:
            yield block, folded


def fill_of(page):
    """How far down its text reaches, without the footer, as a share of the room."""
    depths = []

    def note(text, matrix, own, font, size):
        y = own[4] * matrix[1] + own[5] * matrix[3] + matrix[5]
        depths.extend([y] * (bool(text.strip()) and y > 50))

    page.extract_text(visitor_text=note)
    return (794 - min(depths)) / 735


def check_pages(evidence, code, folder):
    document = balance_report(load_language(code), evidence, 1, ["wcsim report"])
    write_report(document, folder)
    pages = PdfReader(folder / "report.pdf").pages
    assert len(pages) <= 12 and min(map(fill_of, pages[1:])) > 0.33
    return [" ".join(page.extract_text().split()) for page in pages]


def test_the_largest_board_has_twelve_pages_and_loses_no_table(large, tmp_path):
    texts = check_pages(large, "en", tmp_path)
    own = [n for x in TITLES for n, text in enumerate(texts) if re.match(rf"\d+ {x} ", text)]
    assert own == list(range(own[0], own[0] + 4))
    assert all(texts[n].count("THE DECISION") == 1 for n in own)
    assert " ".join(texts).count("exact value") == 1
    assert "highest portfolio ends after round 30" in texts[1].partition("with these rules")[2]
    assert set(SHEETS.split()) <= set(load_workbook(tmp_path / "tables.xlsx").sheetnames)


@pytest.mark.slow
@pytest.mark.parametrize(("count", "players"), [(12, 2), (12, 6), (120, 2), (120, 6)])
def test_any_board_has_twelve_pages_in_german(count, players, tmp_path):
    check_pages(gathered(count, players), "de", tmp_path)


@pytest.mark.slow
def test_a_board_without_influences_has_no_page_for_them(tmp_path):
    assert "no influences" in check_pages(gathered(12, 3, ["city"]), "en", tmp_path)[-2]


def test_each_table_and_chart_names_its_bots(large):
    document = balance_report(load_language(), large, 1, [])
    blocks = [block for block, _ in everything([*document.sections, *document.data])]
    shown = [x for x in blocks if isinstance(x, doc.Chart | doc.TableBlock | doc.Tiles)]
    assert len(shown) > 50
    assert [x.title for x in shown if not re.search("bots|scenario", x.basis)] == []


def test_the_charts_mark_the_cards_that_the_findings_name(large):
    names, table = list(large.prices["prices"]["name"]), large.main.table
    flaws = [
        Flaw(FlawTopic.TARGET, ("must_buy_cards",), table, 1, cards=tuple(names[:4])),
        Flaw(FlawTopic.PRICES, (names[-1],), table, 1, cards=(names[-1],)),
        Flaw(
            FlawTopic.TARGET, ("dead_cards",), table._replace(bots="family"), 1, cards=(names[9],)
        ),
    ]
    prices = large.prices["prices"]
    # So few games leave most of these open.
    figures = dict.fromkeys(("fair_price", "fair_price_low", "fair_price_high"), prices["price"])
    found = replace(large.prices, tables={"prices": prices.assign(buy_edge=0.01, **figures)})
    section = prices_section(Writer(load_language()), replace(large, flaws=flaws, prices=found))
    edges, scatter, *_ = (x.plot for x, _ in everything([section]) if isinstance(x, doc.Chart))
    marked = {x for x, mark in zip(edges.labels, edges.series[0].stand_out, strict=True) if mark}
    assert marked == {*names[:4], names[-1]} and len(edges.labels) == 40
    assert sum(scatter.estimates.stand_out) == 1 and names[-1] in scatter.names
