"""Reads a real table's position: one row for each thing that a player has."""

from pathlib import Path

from wcsim.analysis.position import PILES, Holding, PlayerPosition, RealTable
from wcsim.analysis.position_details import DETAILS, OF_THE_TABLE, read_detail
from wcsim.errors import InputError
from wcsim.scenario.files.formats.layout import Column, Layout
from wcsim.scenario.files.formats.sheet import Row, SheetTable
from wcsim.scenario.files.formats.workbook import read_table_file
from wcsim.scenario.model.board import BoardField
from wcsim.scenario.model.limits import MAX_AMOUNT, MAX_PLAYERS
from wcsim.scenario.model.news import Who
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.words import STOXX_TYPES, Kind, Stoxx
from wcsim.scenario.text import cells
from wcsim.scenario.text.catalog import FIELD_TYPES
from wcsim.scenario.text.names import Lexicon, fold
from wcsim.scenario.text.problems import Problems, Warn, python_warning

POSITION = Layout(
    "position",
    [
        Column("player", "Who has it", "name, owner, Spieler, Spielerin, Besitzer", required=True),
        Column("item", "cash, army, stoxx or a property", "what, Posten, Besitz", required=True),
        Column("amount", "b, or pieces", "count, number, Anzahl, Betrag, Menge", required=True),
        Column("bankrupt", "yes for a bankrupt property", "bankrott"),
    ],
    "portfolio, Spielstand",
)
# What a typed sum is called, and the part of the score that it adds to.
_SUMS = {
    "city values": "cities",
    "oceans and influences": "oceans_influences",
    "mortgages": "bankrupt",
}
_STOXX = ("stoxx", *(each.word for each in Stoxx))
_ITEMS = Lexicon(
    {word: word for word in ("cash", "army", *_STOXX, *PILES, *_SUMS)},
    {
        "cash": "money, Geld, Bargeld",
        "army": "corpz, Armee, Veteranen",
        "leader": "leader cards, Leader-Karten",
        "general": "general cards, General-Karten",
        "city values": "Städte-Wert, Städtewerte",
        "oceans and influences": "Ozeane/Einflüsse, Ozeane und Einflüsse",
        "mortgages": "Hypotheken",
        **cells.SYNONYMS[Stoxx],
    },
)


def read_position(path: str | Path, scenario: Scenario, warn: Warn = python_warning) -> RealTable:
    """From a CSV file or a workbook. Raises InputError with all the problems found."""
    problems = Problems(warn)
    reader = _Reader(scenario, problems)
    with problems.at(str(path)):
        sheet = read_table_file(Path(path), POSITION, problems)
        reader.table.place = sheet.place
        rows = list(SheetTable(sheet, POSITION, problems).rows())
        # Details come last, so that a row for the turn at the top does not change the seating.
        for row in sorted(rows, key=lambda row: reader.detail(row) is not None):
            reader.read(row)
        reader.check_table(sheet.place)
    problems.raise_errors()
    return reader.table


class _Reader:
    def __init__(self, scenario: Scenario, problems: Problems) -> None:
        self.scenario, self.problems = scenario, problems
        self.table = RealTable("")
        self.players: dict[str, PlayerPosition] = {}
        self._first_rows: dict[tuple[str, str], int] = {}  # by player and item
        self._cards = Lexicon({card.name: card for card in scenario.properties})
        self._fields = Lexicon({f"field {card.position}": card for card in scenario.properties})

    def read(self, row: Row) -> None:
        if row.is_total and not row.text("item"):
            self.problems.warn(row.place(), "this row of totals is ignored")
            return
        if detail := self.detail(row):
            self._read_detail(row, detail)
            return
        player, item, bankrupt = PlayerPosition(""), None, False
        with self.problems.at(row.place("player")):
            player = self._player(row["player"])
        with self.problems.at(row.place("item")):
            item = self._item(row, player)
        with self.problems.at(row.place("bankrupt")):
            bankrupt = not cells.is_blank(row["bankrupt"]) and cells.read_yes_no(row["bankrupt"])
            if bankrupt and isinstance(item, str):
                raise ValueError("only a property can be bankrupt")
        with self.problems.at(row.place("amount")):
            if isinstance(item, str):
                player.details[item] = _add_amount(player, item, row["amount"])
                player.places[item] = row.place("amount")
            elif item:
                player.holdings.append(_holding(item, row["amount"], bankrupt))

    def detail(self, row: Row) -> str | None:
        """A property with such a name goes first."""
        text = row.text("item")
        return None if self._cards.get(text) else DETAILS.get(text)

    def _player(self, cell: cells.Cell) -> PlayerPosition:
        name = FIELD_TYPES["name"].read(cell)
        if fold(name) not in self.players:
            self.players[fold(name)] = PlayerPosition(name)
            self.table.players.append(self.players[fold(name)])
        return self.players[fold(name)]

    def _read_detail(self, row: Row, item: str) -> None:
        owner: PlayerPosition | RealTable | None = None
        # As in ',turn,Anna'.
        is_named_last = item == "turn" and not row.text("player")
        column = "amount" if is_named_last else "player"
        with self.problems.at(row.place(column)):
            is_general = item in OF_THE_TABLE or (item == "fees" and not row.text("player"))
            owner = self.table if is_general else self._player(row[column])
        if not cells.is_blank(row["bankrupt"]):
            with self.problems.at(row.place("bankrupt")):
                if cells.read_yes_no(row["bankrupt"]):
                    raise ValueError("only a property can be bankrupt")
        if owner is None:
            return
        with self.problems.at(row.place("amount")):
            value = read_detail(item, "" if is_named_last else row["amount"], self.scenario)
            if item == "fees":
                if owner is self.table and any(step.is_personal for step in value):
                    raise ValueError("needs the name of the player whose fees they are")
                if owner is not self.table and any(x.target.who == Who.EVERYONE for x in value):
                    cause = "changes everybody's fees; for this player's, write 'fees of player'"
                    self.problems.doubt(row.place("amount"), cause)
                value = (*owner.details.get(item, ()), *value)
            else:
                name = "" if isinstance(owner, RealTable) else fold(owner.name)
                self._list_once((name, item), row)
            owner.details[item], owner.places[item] = value, row.place("amount")

    def _list_once(self, key: tuple[str, str], row: Row) -> None:
        if self._first_rows.setdefault(key, row.number) != row.number:
            raise ValueError(f"{row.text('item')} is already listed in row {self._first_rows[key]}")

    def _item(self, row: Row, player: PlayerPosition) -> BoardField | str:
        text = row.text("item")
        word, card = _ITEMS.get(text), self._cards.get(text) or self._fields.get(text)
        if word and card:
            cause = f"is read as {word}; write 'field {card.position}' for the property"
            self.problems.warn(row.place("item"), cause)
        item = word or card
        if item is None:
            known = Lexicon(dict.fromkeys([*_ITEMS.names, *self._cards.names, *DETAILS.names], ""))
            return known.find(text, f"an item, or a property of {self.scenario.name}")
        # A property has one owner, whereas every player has cash.
        key = (fold(player.name), item) if isinstance(item, str) else ("", f"field {item.position}")
        self._list_once(key, row)
        return item

    def check_table(self, place: str) -> None:
        if not self.players:
            raise InputError.at(place, "lists no player")
        if len(self.players) > MAX_PLAYERS:
            self.problems.error(
                place, f"lists {len(self.players)} players; the most is {MAX_PLAYERS}"
            )
        if self.table.seats < len(self.players):
            cause = f"{self.table.seats} began, but {len(self.players)} players are listed"
            self.problems.error(self.table.places["players"], cause)
        for key, player in self.players.items():
            listed = {item for owner, item in self._first_rows if owner == key}
            # This also catches a misspelt name, which would split one player in two.
            if "cash" not in listed:
                self.problems.error(place, f"{player.name} has no row for cash; write 0 for none")
            if "stoxx" in listed and listed & set(_STOXX[1:]):
                cause = f"{player.name} has Stoxx both as a total and by type, and both count"
                self.problems.warn(place, cause)
        held = sum(player.stoxx for player in self.players.values())
        played = self.scenario.for_players(self.table.seats)
        if held > (supply := STOXX_TYPES * played.stoxx.supply):
            cause = f"the players hold {held} Stoxx, but the game has {supply}; give pieces, not b"
            self.problems.warn(place, cause)


def _add_amount(player: PlayerPosition, item: str, cell: cells.Cell) -> int:
    is_money = item == "cash" or item in _SUMS
    if not is_money and cells.has_money_unit(cell):
        raise ValueError(f"give {item} as a number of pieces, not as their value in b")
    amount = cells.read_whole(cell, money=is_money)
    if amount < 0 and item != "mortgages":
        raise ValueError(f"{item} cannot be negative")
    if abs(amount) > MAX_AMOUNT:
        raise ValueError(f"{amount} is above the limit of {MAX_AMOUNT:,}")
    if item == "cash":
        player.cash = amount
    elif item == "army":
        player.army = amount
    elif item in _STOXX:
        player.stoxx += amount
    elif item in _SUMS:
        player.sums[_SUMS[item]] = -abs(amount) if item == "mortgages" else amount
    return amount


def _holding(card: BoardField, cell: cells.Cell, bankrupt: bool) -> Holding:
    if card.kind != Kind.CITY:
        if not cells.is_blank(cell) and cells.read_whole(cell) > 1:
            raise ValueError(f"{card.name} holds no Corpz; leave the amount empty")
        return Holding(card, bankrupt=bankrupt)
    if cells.is_blank(cell) and not bankrupt:
        raise ValueError(f"give the number of Corpz in {card.name}; write 0 for none")
    corpz = 0 if cells.is_blank(cell) else cells.read_whole(cell)
    if not 0 <= corpz <= card.slots:
        raise ValueError(f"{card.name} holds 0 to {card.slots} Corpz, not {corpz}")
    if bankrupt and corpz:
        raise ValueError(f"{card.name} is bankrupt, so it must be empty")
    return Holding(card, corpz, bankrupt)
