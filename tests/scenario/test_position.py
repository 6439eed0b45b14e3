import pytest

from wcsim.analysis.position import score_position
from wcsim.analysis.position_file import read_position
from wcsim.errors import InputError
from wcsim.scenario.overrides.apply import apply_overrides

HEADER = "player,item,amount,bankrupt\n"
# The rulebook's worked table, with the true sums: two of its printed totals are off by 30.
WORKED_TABLE = [
    [3560, 2820, 90, 50, 0, 390, 6910],
    [1440, 880, 150, 10, 0, 300, 2780],
    [1560, 100, 30, 70, -120, 0, 1640],
    [420, 60, 0, 10, -120, 0, 370],
    [230, 10, 30, 20, -620, 0, -330],
]
WORKED_POSITION = """\
A,city values,3.560 b\nA,cash,2.820 b\nA,army,3\nA,stoxx,5\nA,Pacific\nA,Atlantic\nA,Media
B,city values,1440\nB,cash,880\nB,army,5\nB,gold,1\nB,Religion\nB,Science\nB,leader cards,4
C,city values,1560\nC,cash,100\nC,army,1\nC,oil,4\nC,bio,3\nC,Indian Ocean,,yes
D,city values,420\nD,cash,60\nD,stoxx,1\nD,Arctic Ocean,,yes
E,city values,230\nE,cash,10\nE,army,1\nE,stoxx,2\nE,mortgages,-620
"""


def score(path, scenario):
    return score_position(read_position(path, scenario), scenario)


def test_the_rulebooks_worked_table(save, standard):
    scenario = apply_overrides(standard, ["oceans.all.price=240", "influences.all.price=300"])
    table = score(save(HEADER + WORKED_POSITION), scenario)["portfolio"]
    parts = ["cities", "cash", "army", "stoxx", "bankrupt", "oceans_influences", "total"]
    assert table[parts].to_numpy().tolist() == WORKED_TABLE
    assert table["total"].sum() == 11_370
    assert table["place"].tolist() == [1, 2, 3, 4, 5]


def test_cities_count_at_their_size_and_bankrupt_ones_against(save, twenty):
    scenario = apply_overrides(twenty, ["fields.8.value_1=999"])
    text = "A,cash,0\nA,Ärmelbüttel,2\nA,st ornvik,1\nA,Zlaty Dul,0\nA,field 19,,x\nB,cash,959"
    result = score(save(HEADER + text), scenario)
    assert result["items"]["value"].tolist()[:3] == [120, 999, 40]
    assert result["portfolio"]["total"].tolist() == [120 + 999 + 40 - 200, 959]
    assert result["portfolio"]["place"].tolist() == [1, 1]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-8-sig"])
def test_a_position_from_german_excel(save, twenty, encoding):
    text = "Spielstand\r\n\r\nAnzahl;Spieler;Posten;Bankrott\r\n"
    text += "1.500,00;Jörg;Geld;\r\n2;JÖRG;Armee;\r\n;Jörg;Flüsterpresse;ja"
    table = score(save(text, encoding=encoding), twenty)["portfolio"]
    assert table[["player", "total"]].to_numpy().tolist() == [["Jörg", 1500 + 60 - 130]]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("Anna,Kairo,1", "row 4, column B (item): 'Kairo' is not an item"),
        ("Anna,Cairo,6", "holds 0 to 5 Corpz"),
        ("Anna,Cairo,", "number of Corpz"),
        ("Anna,Cairo,2,yes", "must be empty"),
        ("Anna,Pacific,240", "holds no Corpz"),
        ("Anna,lagos,2", "already listed in row 3"),
        ("Anna,cash,5", "already listed in row 2"),
        ("Anna,army,90 b", "number of pieces"),
        ("Anna,army,-1", "negative"),
        ("Anna,army,1,yes", "only a property"),
        ("Ana,army,1", "Ana has no row for cash"),
        (",army,1", "column A (player): is empty"),
        ("\n".join(f"P{n},cash,1" for n in range(6)), "7 players"),
    ],
)
def test_errors(save, standard, line, message):
    with pytest.raises(InputError) as caught:
        read_position(save(f"{HEADER}Anna,cash,10\nAnna,Lagos,1\n{line}"), standard)
    assert message in str(caught.value)


def test_more_stoxx_than_the_box_holds_is_a_likely_mistake(save, standard):
    with pytest.warns(UserWarning, match="50 Stoxx, but the game has 36"):
        read_position(save(f"{HEADER}A,cash,0\nA,stoxx,50"), standard)


def test_a_players_row_says_if_it_changes_all_fees(save, standard):
    rows = "A,cash,5\nA,fees,fees +50%\nA,fees,fees of player +50%\n,fees,fees +10%"
    found = []
    read_position(save(HEADER + rows), standard, found.append)
    (warning,) = map(str, found)
    assert "row 3" in warning and "changes everybody's fees" in warning
