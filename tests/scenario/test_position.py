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


@pytest.fixture
def read(save, standard):
    """The players by name, and the warnings."""

    def read(rows, header=HEADER, scenario=standard):
        found = []
        table = read_position(save(header + rows), scenario, found.append)
        return {each.name: each for each in table.players}, "\n".join(map(str, found))

    return read


@pytest.mark.parametrize(
    "row",
    [
        *(f"{label},cash,700" for label in ("Total", "GESAMT:", "Σ", "Ø", "Summe aller Spieler")),
        *(f"{label},cash,500" for label in ("Max Ergebnis", "Total Max", "Max (Summe)")),
        *("Max,Summe,590", "Summe Geld,,700", ",total,790"),
    ],
)
def test_a_row_of_sums_is_no_player(read, row):
    players, warnings = read(f"Max,cash,500\nMax,army,3\nMin,cash,200\n{row}")
    assert {name: each.cash for name, each in players.items()} == {"Max": 500, "Min": 200}
    assert "row 5: this row of totals is ignored" in warnings


def test_an_empty_cell_is_no_beside_a_tick_and_else_not_noted(read):
    rows = "".join(
        f"{name},cash,5\n{name},loan,{tick}\n{name},turn,{tick}\n{name},cruised,\n"
        f"{name},position,\n{name},leader hand,\n"
        for name, tick in (("Ida", ""), ("Jon", "x"))
    )
    players, _ = read(rows)
    assert players["Ida"].details == {"cash": 5, "loan": False, "turn": False}
    assert players["Jon"].details == {"cash": 5, "loan": True, "turn": True}
    assert read("Ida,cash,5\nJon,cash,5\nJon,turn")[0]["Jon"].details["turn"]


@pytest.mark.parametrize("cell", ["80", "80 min", "1:20", "1h20", "0.05556"])
def test_the_minutes_played_take_the_forms_of_a_log(save, standard, cell):
    table = read_position(save(f"{HEADER}A,cash,5\n,minutes,{cell}\n,round,12. Runde"), standard)
    assert table.details == {"minutes": 80, "round": 12}


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("A,stoxx,50", "50 Stoxx, but the game has 36"),
        ("A,gold,1\nA,stoxx,3", "stoxx both as a total and one by one"),
        ("A,Lagos,1\nA,city values,300", "city values both as a total"),
        ("A,Pacific,,yes\nA,mortgages,120", "mortgages both as a total"),
        ("A,fees,fees +50%", "write 'fees of player'"),
        ("Bank,cash,9000", "'Bank' seems to be no player"),
        ("Summe A+B,cash,9000", "seems to be no player"),
        ("A,Pacific,-1", "holds no Corpz"),
        ("A,Pacific,,,bankrott", r"column E: 'bankrott' may mean that Pacific is bankrupt"),
    ],
)
def test_what_could_count_wrongly_is_refused(read, rows, cause):
    with pytest.raises(InputError, match=cause):
        read(f"A,cash,5\n{rows}", HEADER.replace("\n", ",remark\n"))


def test_a_tick_under_another_header_is_read_or_refused(read):
    players, _ = read("A,cash,5\nA,Pacific,,x", "player,item,amount,mortgaged\n")
    assert players["A"].holdings[0].bankrupt
    with pytest.raises(InputError, match="a column bankrupt"):
        read("A,cash,5\nA,Pacific,,x", "player,item,amount,face down\n")


def test_a_property_with_the_name_of_an_item(load, rows, save, read):
    rows[2][2] = "Gold"
    board = load(save(rows, "board.csv"))
    with pytest.raises(InputError, match="write 'gold Stoxx' or 'field 1'"):
        read("A,cash,5\nA,gold,2", scenario=board)
    player = read("A,cash,5\nA,gold Stoxx,2\nA,field 1,3", scenario=board)[0]["A"]
    assert (player.stoxx, player.holdings[0].corpz) == (2, 3)
