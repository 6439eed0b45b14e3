"""The playtest set: what its cards show, which are printed again, and that all of it fits."""

import csv
import io
from pathlib import Path

import pytest
from pypdf import PdfReader

import wcsim
from tests.boards import random_board
from wcsim.report.cards import playtest_set
from wcsim.report.cards.form import form_view
from wcsim.report.cards.printing import region_patterns
from wcsim.report.language import load_language
from wcsim.report.sections.change_words import effort
from wcsim.report.sections.writer import Writer
from wcsim.scenario.files.load import change_scenario, load_scenario
from wcsim.scenario.model.news import NewsCard
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.rule_words import card_in_words
from wcsim.scenario.text.news.parse import parse_steps
from wcsim.studies.core.describing import describe
from wcsim.studies.playtests.columns import LOG, Noted

EN, DE = load_language("en"), load_language("de")
MM = 72 / 25.4
STANDARD = load_scenario()
NAMES = ["W" * 80, "Sankt Peter an der Langen Donau " * 2 + "Süd", "=1+1", '#let *x* $y$ <b> "z"']


def written(folder, scenario, baseline=None, language=EN, force=False):
    warnings = []
    playtest_set.PLAYTEST_SET.check(folder, force)
    order = playtest_set.Order(scenario, baseline, 4, {})
    result = playtest_set.write_set(language, order, folder, warnings.append)
    return result, warnings


def changed(*overrides):
    """A pair of a position and its new parts stands for what only a file can change."""
    board = [dict(field) for field in STANDARD.board]
    for position, parts in (each for each in overrides if isinstance(each, tuple)):
        board[position] |= parts
    keys = [each for each in overrides if isinstance(each, str)]
    return change_scenario(Scenario(**dict(STANDARD) | {"board": board}), keys, lambda _: None)


def text_of(path):
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


@pytest.fixture
def tables(tmp_path, monkeypatch):
    """Sets no PDF, which takes the time."""
    monkeypatch.setattr("wcsim.report.own_files.can_set_pdf", lambda: False)
    return lambda *arguments, **options: written(tmp_path, *arguments, **options)[0]


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cards")
    wcsim.cards(out=folder, quick=True)
    return folder


def test_the_standard_set_has_every_card_and_copy(whole):
    rows = list(csv.DictReader(io.StringIO((whole / "cards.csv").read_text("utf-8-sig"))))
    assert len(rows) == 24 + 4 + 3 + 25
    johannesburg = next(row for row in rows if row["name"] == "Johannesburg")
    columns = "position price mortgage border fee_0 fee_5 stoxx_1 stoxx_2 stoxx_3"
    assert "|".join(johannesburg[x] for x in columns.split()) == "4|220|110|3|20|1410||gold|bio"
    assert [row["copy"] for row in rows if row["name"] == "Quiet day"] == ["1", "2"]
    pages = text_of(whole / "cards.pdf")
    assert len(pages) == 7 + 1 and " ".join(pages).count("Stand-in numbers") == 31
    assert "Africa Johannesburg Price 220b Border 3" in pages[0]
    assert "2 350b Gold ● 3 700b Bio ○" in pages[0] and "1 30b 2 90b 3 180b 4 360b" in pages[0]
    assert " ".join(pages).count("may cancel a News card") == 1


@pytest.mark.parametrize("language", [EN, DE], ids=["en", "de"])
def test_the_forms_labels_are_heads_that_a_log_may_have(language):
    view = form_view(Writer(language), "", "")
    boxes = [box for part in view["parts"] for line in part["lines"] for box in line]
    found = [LOG.column_of(box["label"]) for box in (*boxes, view["scores"], view["notes"])]
    others = {"version", "date", "players", "start", "end", "broken_off", "note"}
    assert sorted(found) == sorted({*Noted, *others})


def test_the_form_is_one_page(whole):
    (page,) = text_of(whole / "playtest-form.pdf")
    assert all(word in page for word in ("standard", "Players", "Wars", "Broken off", "Seat 6"))


@pytest.mark.parametrize(
    ("effect", "english", "german"),
    [
        ("nothing", "Nothing happens.", "Jetzt geschieht nichts."),
        (
            "Cairo -1 corpz; Media 70b > drawer",
            "The owner of Cairo loses 1 Corpz in that city. "
            "Then the owner of Media pays 70b to the player who drew this card.",
            "Jetzt verliert der Besitzer von Cairo 1 Corpz in dieser Stadt. "
            "Dann zahlt der Besitzer von Media 70b an den Spieler am Zug.",
        ),
    ],
)
def test_a_news_card_says_its_effect(effect, english, german):
    steps = parse_steps(effect, STANDARD.board)
    said = [" ".join(card_in_words(steps, STANDARD.board, x.wording)) for x in (EN, DE)]
    assert said == [english, german]


@pytest.mark.parametrize(
    ("overrides", "swaps"),
    [
        (["cities.Cairo.price=250"], [("Cairo", "changed", 1, 1)]),
        ([(1, {"name": "Accra"})], [("Lagos -> Accra", "changed", 1, 1)]),
        (["news.quiet_day.count=5"], [("Quiet day", "added", 0, 3)]),
        (["news.quiet_day.count=1", "start.cash=900"], [("Quiet day", "removed", 1, 0)]),
        # Half of 180, which the card shows already.
        (["cities.Lagos.mortgage=90", "cities.Cairo.border=3"], [("Cairo", "changed", 1, 1)]),
    ],
)
def test_a_baseline_leaves_the_changed_cards_as_the_report_counts_them(tables, overrides, swaps):
    new = changed(*overrides)
    result = tables(new, STANDARD)
    assert list(result["swaps"].drop(columns="kind").itertuples(index=False)) == swaps
    assert len(result["cards"]) == swaps[0][3]
    assert "1 card differs from standard." in result.notes
    verb = "takes" if swaps[0][1] == "removed" else "changes"
    assert f"{verb} 1 card" in effort(Writer(EN), describe(STANDARD, new))


def test_a_news_card_with_a_new_effect_is_swapped_in_all_its_copies(tables):
    *others, quiet = STANDARD.news
    news = (*others, quiet.model_copy(update={"steps": others[0].steps}))
    swaps = tables(STANDARD.model_copy(update={"news": news}), STANDARD)["swaps"]
    assert swaps.values.tolist() == [["Quiet day", "news", "changed", 2, 2]]


def test_cards_that_show_a_changed_setting_are_printed_and_counted_apart(tables):
    result = tables(changed("oceans.fees=40;90;180;360"), STANDARD)
    assert list(result["cards"]["ocean_fee_1"]) == [40] * 4
    assert set(result["swaps"]["reason"]) == {"follows"}
    assert result.notes[-1].startswith("4 cards are swapped only because")


def test_numbers_by_player_count_go_on_the_rule_card(tables):
    result = tables(changed("players.3.news.boom.count=4", "players.2.oceans.cruise_factor=3"))
    cards = result["cards"].set_index("name")
    assert len(cards.loc["Boom"]) == 4 and cards.loc["Pacific", "text"].endswith("the rule card.")
    assert "With 3 players: The News pile holds 4 × “Boom”." in list(result["rules"]["rule"])


def test_the_sheet_says_what_to_take_out_and_what_no_card_carries(tmp_path):
    new = changed(
        "news.boom.count=0", "start.cash=900", "house.jackpot=yes", (23, {"kind": "news"})
    )
    written(tmp_path, new, STANDARD)
    sheet = " ".join(text_of(tmp_path / "cards.pdf"))
    assert "Take out of the set of standard • 1 × News “Boom”: Each player gets 500b." in sheet
    assert (
        "Changed rule: Each player starts with 900b." in sheet
        and "New rule: Money that events" in sheet
    )
    assert "Field 23 is Nobel Prize (News) instead of Nobel Prize." in sheet


def test_regions_keep_their_patterns_beside_a_new_one():
    new = changed("cities.Lagos.region=Gulf")
    before, after = region_patterns(STANDARD, None), region_patterns(new, STANDARD)
    assert before.items() < after.items() and len(set(after.values())) == len(before) + 1


@pytest.fixture(scope="module")
def crowded(tmp_path_factory):
    """One page of cards with all that can be large, in German."""
    old = random_board(3).model_copy(update={"news": ()})
    cities = [field.position for field in old.board if field.fees]
    large = {"fees": (10**6,) * 9, "values": (999_999,) * 9, "stoxx": ("arms",) * 8, "price": 10**6}
    board = [dict(field) for field in old.board]
    for position, name in zip(cities, NAMES, strict=False):
        board[position] |= large | {"name": name, "region": f"R{name[1:]}"}
    steps = parse_steps(f"{NAMES[0]} -1 corpz", Scenario(name="x", board=board).board) * 8
    news = [NewsCard(title=("Wort " * 400).strip(), steps=steps), NewsCard(title="x", steps=steps)]
    new = Scenario.model_validate(dict(old) | {"name": "N" * 500, "board": board, "news": news})
    folder = tmp_path_factory.mktemp("crowded")
    return folder, written(folder, new, old, DE)[1]


def test_long_and_hostile_texts_stay_whole_and_on_their_cards(crowded):
    folder, warnings = crowded
    page, on_card = PdfReader(folder / "cards.pdf").pages[0], {}

    def note(text, matrix, own, font, size):
        x, y = (own[4] * matrix[n] + own[5] * matrix[2 + n] + matrix[4 + n] for n in (0, 1))
        (column, across), (row, down) = divmod(x / MM - 10.5, 63), divmod(280.5 - y / MM, 88)
        if text.strip() and 0 <= row < 3:
            assert 3.9 < across < 59 and 4 < down < 84.1, text
            on_card.setdefault(int(3 * row + column), []).append("".join(text.split()))

    page.extract_text(visitor_text=note)
    texts = ["".join(on_card[number]) for number in sorted(on_card)]
    assert len(texts) == 6
    for name, text in zip(NAMES, texts, strict=False):
        assert "".join(name.split()) in text and text.count("999.999b") == 9
    assert texts[4].count("Wort") == 400 and texts[5].count(NAMES[0]) == 8
    assert any("hard to read" in str(each) for each in warnings)


def test_the_german_table_opens_in_german_excel_and_runs_no_formula(crowded):
    data = Path(crowded[0], "cards.csv").read_bytes()
    rows = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig")), delimiter=";"))
    assert data.startswith(b"\xef\xbb\xbfkind;name;")
    assert [row["name"] for row in rows[:4]] == [NAMES[0], NAMES[1], "'=1+1", NAMES[3]]


def test_an_edited_file_is_replaced_only_by_force(tables, tmp_path):
    tables(STANDARD), tables(STANDARD, language=DE)
    (tmp_path / "cards.csv").write_text("mine")
    with pytest.raises(wcsim.InputError, match=r"cards\.csv: was changed since"):
        tables(STANDARD)
    assert (tmp_path / "cards.csv").read_text() == "mine"
    assert len(tables(STANDARD, force=True)["cards"]) == 56
