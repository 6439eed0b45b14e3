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


def test_such_a_word_yields_to_count(load, pile):
    (card,) = load(pile(["effect", "count", "Qty"], ["craps", "", "4"])).news
    assert card.count == 1 and "the column 'Qty' is ignored" in load.warnings
    assert "'a few' is not a whole" in load.errors(pile(["effect", "Qty"], ["craps", "a few"]))


def test_a_line_break_in_a_cell_ends_a_step(load, pile):
    scenario = load(pile(["effect"], ["+5b\nLagos -1 oil"]))
    assert describe_steps(scenario.news[0].steps, scenario.board) == "drawer +5b; Lagos -1 oil"


@pytest.mark.parametrize(
    ("effect", "warning"),
    [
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


def test_more_bio_than_there_is_may_be_money(load, pile):
    assert "for money, write 40b or 40000b" in load.errors(pile(["effect"], ["Lagos +40 bio"]))


def test_amounts_are_judged_by_the_scenarios_own_box(load, pile):
    rows = [["effect"], ["Lagos +40 bio"], ["Lagos -5 corpz"], ["Lagos +9 corpz"]]
    load(pile(*rows, settings="[stoxx]\nsupply = 40"))
    assert "news.csv" not in load.warnings


def test_a_bad_card_causes_no_further_error(load, pile):
    path = pile(["title", "effect"], ["Storm", "Gotham -5b"])
    assert len(load.errors(path, "news.storm.count=2", "news.1.count=3").splitlines()) == 1
    assert load.warnings == ""


def test_a_standard_card_finds_a_translated_name_but_not_a_longer_one(load, save, rows):
    rows[2][2], rows[3][2], rows[5][2] = "Mexiko", "Kairo", "Moscow Road"
    targets = {x.title: x.steps[0].target.name for x in load(save(rows)).news if x.steps}
    assert (targets["Recruitment drive"], targets["Repair bill"]) == ("Mexiko", "Kairo")
    assert "New commander" not in targets
    assert "'Moscow' is not on the board; did you mean 'Moscow Road'?" in load.warnings


def test_the_warning_about_shipped_cards_names_the_users_file(load):
    board = Path(__file__).parent / "boards" / "twenty.csv"
    load(board)
    assert load.warnings.startswith(f"{board}: these standard cards do not fit")
    assert "news.csv" not in load.warnings and "row " not in load.warnings
