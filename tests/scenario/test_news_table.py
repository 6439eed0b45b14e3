"""The News table as a whole: its columns, and what is said about its cells."""

from pathlib import Path

import pytest

from wcsim.scenario.text.news.describe import describe_steps


@pytest.fixture
def pile(save):
    """Saves these rows as the News of a scenario, and returns its path."""

    def pile(*rows, settings=""):
        save(rows, "news.csv")
        return save(f'news = "news.csv"\n{settings}', "scenario.toml")

    return pile


@pytest.mark.parametrize("header", ["Quantity", "QTY.", "Stückzahl", "No. of cards", "Wie oft?"])
def test_other_words_for_count(load, pile, header):
    path = pile(["effect", header], ["craps", "4"], ["nothing", "3x"], ["+5b", ""])
    assert ([card.count for card in load(path).news], load.warnings) == ([4, 3, 1], "")


@pytest.mark.parametrize(
    "rows",
    [[["effect", "count", "Qty"], ["craps", "", "4"]], [["effect", "Qty"], ["craps", "a few"]]],
)
def test_such_a_word_yields_to_count_and_to_cells_that_are_no_counts(load, pile, rows):
    assert [card.count for card in load(pile(*rows)).news] == [1]
    assert "the column 'Qty' is ignored" in load.warnings


def test_a_line_break_in_a_cell_ends_a_step(load, pile):
    scenario = load(pile(["effect"], ["+5b\nLagos -1 oil"]))
    assert describe_steps(scenario.news[0].steps, scenario.board) == "drawer +5b; Lagos -1 oil"


@pytest.mark.parametrize(
    ("effect", "warning"),
    [
        ("Lagos -2 Bio.", "'-2 Bio.' means 2 bio Stoxx; was money meant? Then write 2b"),
        ("Lagos +40 Bio.", "'+40 Bio.' means 40 bio Stoxx; was money meant? Then write 40b"),
        ("Lagos +40 bio", "40 bio Stoxx are more than the game's 6; was money meant?"),
        ("everyone -7 oil", "7 oil Stoxx are more than the game's 6"),
        ("Lagos +31 🔵", "31 leader cards are more than the game's 30"),
        ("Lagos -6 corpz", "Lagos holds at most 5 Corpz, and cannot lose 6"),
        ("Lagos 90.000b > Cairo", "90,000b is far above"),
    ],
)
def test_a_doubtful_amount_gets_one_warning_at_its_cell(load, pile, effect, warning):
    load(pile(["effect"], ["craps"], [effect]))
    assert f"news.csv, row 3, column A (effect): {warning}" in load.warnings
    assert "\n" not in load.warnings


def test_amounts_are_judged_by_the_scenarios_own_box(load, pile):
    rows = [["effect"], ["Lagos +40 bio"], ["Lagos -5 corpz"], ["Lagos +9 corpz"]]
    load(pile(*rows, settings="[stoxx]\nsupply = 40"))
    assert "news.csv" not in load.warnings


def test_a_bad_card_causes_no_further_error(load, pile):
    path = pile(["title", "effect"], ["Storm", "Gotham -5b"])
    assert len(load.errors(path, "news.storm.count=2", "news.1.count=3").splitlines()) == 1
    assert load.warnings == ""


def test_a_standard_card_needs_the_exact_name(load, save, rows):
    rows[2][2], rows[3][2] = "Mexico", "Kairo"
    titles = {card.title for card in load(save(rows)).news}
    assert not titles & {"Recruitment drive", "Repair bill"}
    assert "'Mexico City' is not on the board; did you mean 'Mexico'?" in load.warnings


def test_the_warning_about_shipped_cards_names_the_users_file(load):
    board = Path(__file__).parent / "boards" / "twenty.csv"
    load(board)
    assert load.warnings.startswith(f"{board}: these standard cards do not fit")
    assert "news.csv" not in load.warnings and "row " not in load.warnings
