"""The playtest set beyond its cards: rule card, player aid, the box, and InDesign's file."""

import csv
import io
import random
import re

import pytest

import wcsim
from tests.report.test_cards import DE, EN, changed, text_of, written
from tests.report.test_rule_changes import PLAYED, UNFIT, other_values
from wcsim.report.cards.rule_card import rule_card
from wcsim.report.sections.writer import Writer
from wcsim.studies.evidence.box import SPARE, banknotes, denominations


def card(new, old=None):
    return [(rule.text, rule.kind * is_news) for rule, is_news in rule_card(Writer(EN), new, old)]


def test_a_rule_is_on_the_card_once_and_marked_if_it_is_news():
    old = changed("start.cash=900", "house.auction=yes", "house.jackpot=yes", "debt.loan=300")
    new = changed("start.cash=800", "house.auction=yes", "players.3.start.cash=1000")
    cash, auction, loan, jackpot = card(new, old)
    assert cash == ("Each player starts with 800b. With 3 players, make that 1,000b.", "changed")
    assert auction[0].endswith("is auctioned.") and auction[1] == ""
    assert loan == ("The emergency loan is 200b.", "changed") and jackpot[1] == "dropped"
    assert card(new) == [(cash[0], ""), auction]


def test_the_designers_own_words_stand_alone():
    labels = "house_rules.1.name=Dividend", "house_rules.1.text=Take 50b on passing 00."
    new = changed("house_rules.add=passes start | +50b", *labels)
    assert card(new) == [("Dividend: Take 50b on passing 00.", "")]


def test_another_board_alone_needs_no_rule_card():
    assert (
        card(changed("cities.all.price=200%", "oceans.fees=10;20;30;40", (23, {"kind": "news"})))
        == []
    )


@pytest.mark.parametrize("language", [EN, DE], ids=["en", "de"])
def test_no_key_is_printed_with_every_setting_changed(tmp_path, language):
    overrides = [f"{key}={other_values(key)[-1]}" for key in PLAYED]
    overrides += [f"players.3.{key}={other_values(key)[0]}" for key in PLAYED]
    overrides += [
        "piles.general.win=1",
        "players.5.piles.leader.3=9",
        "players.2.news.boom.count=3",
    ]
    # A count that keeps the old value, and one whose own value is taken back.
    old = changed("players.6.debt.loan=500", "players.6.rules.trading=no")
    result, _ = written(tmp_path, changed(*overrides, "players.5.debt.loan=200b"), old, language)
    aid = text_of(tmp_path / "player-aid.pdf")
    printed = " ".join([*text_of(tmp_path / "cards.pdf"), *aid, *result["rules"]["rule"]])
    assert UNFIT.findall(printed) == [] and len(aid) == 2
    assert result["rules"]["rule"].is_unique and len(result["rules"]) >= len(PLAYED) - 3


def test_the_aid_has_this_boards_odds_and_prices(tmp_path):
    written(tmp_path, changed("rules.border_die=8", "events.crisis_fee=70", "stoxx.bank_sells=no"))
    front, back = text_of(tmp_path / "player-aid.pdf")
    assert "with 3d8" in front and "wins 42% of the time" in front and "from 4 up" in front
    assert "crisis at once costs 70b" in back and "The bank sells no Stoxx." in back


def test_indesigns_file_has_the_same_cards_in_utf_16(tmp_path, monkeypatch):
    monkeypatch.setattr("wcsim.report.own_files.can_set_pdf", lambda: False)
    written(tmp_path, changed((1, {"name": '=Größe "1"; 東京'})), language=DE)
    data = (tmp_path / "cards-indesign.txt").read_bytes()
    assert data.startswith("\ufeffkind\tname\t".encode("utf-16-le"))
    rows = list(csv.reader(io.StringIO(data.decode("utf-16"), newline=""), delimiter="\t"))
    usual = list(
        csv.reader(io.StringIO((tmp_path / "cards.csv").read_text("utf-8-sig")), delimiter=";")
    )
    assert rows[1][1] == '=Größe "1"; 東京' and rows[2:] == usual[2:]
    assert data.decode("utf-16").count("\r\n") == len(rows) == 57


@pytest.mark.parametrize(
    ("overrides", "cash", "notes"),
    [
        (["cities.all.mortgage=100b"], 12_000, [10, 20, 50, 100, 500]),
        (["cities.all.mortgage=100b", "players.3.debt.loan=205"], 3000, [5, 10, 20, 50, 100]),
        (["cities.Cairo.fee_0=21"], 90_000, [1, 5, 10, 20, 50, 100, 500, 1000, 5000]),
    ],
)
def test_the_notes_suit_the_board(overrides, cash, notes):
    assert denominations(changed(*overrides), cash) == notes


def test_the_notes_can_lay_out_any_spread_of_the_cash():
    lots, notes, cash = random.Random(1), [5, 10, 20, 50, 100, 500], 9000
    held = banknotes(notes, cash, 5)
    for _ in range(2000):
        cuts, used = (
            sorted(lots.randrange(0, cash + 1, 5) for _ in range(5)),
            dict.fromkeys(notes, 0),
        )
        for low, high in zip([0, *cuts], cuts, strict=False):
            left = high - low
            for note in reversed(notes):
                used[note] += left // note
                left %= note
        assert all(used[note] * (1 if note == 500 else SPARE) <= held[note] for note in notes)


SHORT = ["analysis.players=2..3", "analysis.bots=family; balanced", "rules.victory=portfolio"]
SHORT += ["rules.portfolio_rounds=8", "start.cash=3000"]


def test_the_box_serves_every_table_of_the_brief(tmp_path):
    result = wcsim.cards(out=tmp_path / "cards", set=SHORT, games=1000, baseline="standard")
    needed = result["box"].set_index(["piece", "players"])["needed"]
    assert needed["cash", 2] > 2 * 3000 and needed["cash", 3] > 3 * 3000
    assert needed["corpz", 3] > 3 * 15
    notes = result["banknotes"]
    worth = (notes["banknote"] * notes["needed"]).groupby(notes["players"]).sum()
    assert (worth > needed["cash"]).all()
    sheet = " ".join(text_of(tmp_path / "cards" / "cards.pdf"))
    assert re.search(r"Players Corpz Cash 5b notes .* 2 \d+ \w+ [\d,]+b \w+ 6 .* 3 \d+ ", sheet)
    assert "denominations are assumed" in sheet and "3 Leaders, and 36 Stoxx" in sheet
    assert sheet.count("starts with 3,000b") == 1


@pytest.mark.slow
def test_the_set_and_the_report_agree_on_the_box(tmp_path):
    report = wcsim.write_report(out=tmp_path / "report", set=SHORT, games=1000)
    assert report["box"].equals(wcsim.cards(out=tmp_path / "cards", set=SHORT, games=1000)["box"])


def test_quick_plays_nothing_and_says_so(tmp_path, monkeypatch):
    monkeypatch.delattr("wcsim.runner.runner.Runner._chunks")
    assert "box" not in wcsim.cards(out=tmp_path, quick=True, baseline="standard").tables
    assert "banknotes are not counted" in " ".join(text_of(tmp_path / "cards.pdf"))
    with pytest.raises(wcsim.InputError, match="games: cannot be combined with quick"):
        wcsim.cards(out=tmp_path, quick=True, games=100)
