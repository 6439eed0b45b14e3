"""Reads a real table's position: one row for each thing that a player has."""

import re
from collections.abc import Sequence
from pathlib import Path

from wcsim.analysis.position import PILES, Holding, PlayerPosition, RealTable
from wcsim.analysis.position_details import DETAILS, NONE_IF_EMPTY, OF_THE_TABLE, read_detail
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
from wcsim.scenario.text.names import Lexicon, fold, quoted
from wcsim.scenario.text.problems import Problems, Warn, python_warning
from wcsim.scenario.text.summaries import is_summary, summed_up

_BANKRUPT = "bankrott, pleite, mortgaged, beliehen, verpfändet, umgedreht"
_SAYS_BANKRUPT = re.compile(rf"(?i)\b(?:bankrupt|{_BANKRUPT.replace(', ', '|')})\b")
_NO_PLAYERS = re.compile(
    r"(?:the|die)?bank|alle?|everyone|everybody|table|tisch|rest|supply|vorrat|kasse|nobody|niemand"
    r"|frei|unowned"
)
POSITION = Layout(
    "position",
    [
        Column("player", "Who has it", "name, owner, Spieler, Spielerin, Besitzer", required=True),
        Column("item", "cash, army, stoxx or a property", "what, Posten, Besitz", required=True),
        Column("amount", "b, or pieces", "count, number, Anzahl, Betrag, Menge", required=True),
        Column("bankrupt", "yes for a bankrupt property", _BANKRUPT),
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
        **{
            word: ", ".join(f"{name}, {name} Stoxx" for name in (word, *others.split(", ")) if name)
            for word in _STOXX[1:]
            for others in [cells.SYNONYMS[Stoxx].get(word, "")]
        },
    },
)


def read_position(path: str | Path, scenario: Scenario, warn: Warn = python_warning) -> RealTable:
    """From a CSV file or a workbook. Raises InputError with all the problems found."""
    problems = Problems(warn)
    reader = _Reader(scenario, problems)
    with problems.at(str(path)):
        sheet = read_table_file(Path(path), POSITION, problems)
        reader.table.place = sheet.place
        rows = reader.without_sums(list(SheetTable(sheet, POSITION, problems).rows()))
        # Details come last, so that a row for the turn at the top does not change the seating.
        for row in sorted(rows, key=lambda row: reader.detail(row) is not None):
            reader.read(row)
        reader.read_empty_details()
        reader.check_table(sheet.place)
    problems.raise_errors()
    return reader.table


class _Reader:
    def __init__(self, scenario: Scenario, problems: Problems) -> None:
        self.scenario, self.problems = scenario, problems
        self.table = RealTable("")
        self.players: dict[str, PlayerPosition] = {}
        self._first_rows: dict[tuple[str, str], int] = {}  # by player and item
        self._empty_details: list[tuple[PlayerPosition, str, str]] = []  # with item and place
        self._cards = Lexicon({card.name: card for card in scenario.properties})
        self._fields = Lexicon({f"field {card.position}": card for card in scenario.properties})

    def without_sums(self, rows: Sequence[Row]) -> list[Row]:
        """The label of a sum may stand for the player or for the item, and may name a player."""
        kept, names = [], {re.sub(r"\W", "", fold(row.text("player"))) for row in rows}
        for row in rows:
            label, item = summed_up(row.text("player")), row.text("item")
            is_sum = label is not None and (label in (*names, "") or _ITEMS.get(label))
            if self.detail(row) in OF_THE_TABLE:
                kept.append(row)
            elif is_sum or (is_summary(item) and not self._cards.get(item)):
                self.problems.doubt(row.place(), "this row of totals is ignored")
            elif label is not None or _NO_PLAYERS.fullmatch(fold(row.text("player"))):
                cause = "seems to be no player; delete the row, or give the player another name"
                self.problems.error(row.place("player"), f"{quoted(row['player'])} {cause}")
            else:
                kept.append(row)
        return kept

    def read(self, row: Row) -> None:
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
        if isinstance(item, BoardField) and "bankrupt" not in row.cells:
            self._refuse_unread_marks(row, item)

    def _refuse_unread_marks(self, row: Row, card: BoardField) -> None:
        for place, text in row.unread.items():
            is_tick = "bankrupt" not in row.table.columns and not text.isdigit() and _is_yes(text)
            if is_tick or _SAYS_BANKRUPT.search(text):
                cause = f"{quoted(text)} may mean that {card.name} is bankrupt"
                self.problems.error(place, f"{cause}; write yes or no in a column bankrupt")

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
            if not row.text("amount"):
                if isinstance(owner, PlayerPosition) and item in NONE_IF_EMPTY:
                    self._list_once((fold(owner.name), item), row)
                    self._empty_details.append((owner, item, row.place("amount")))
                return
            value = read_detail(item, True if is_named_last else row["amount"], self.scenario)
            if item == "fees":
                if owner is self.table and any(step.is_personal for step in value):
                    raise ValueError("needs the name of the player whose fees they are")
                if owner is not self.table and any(x.target.who == Who.EVERYONE for x in value):
                    raise ValueError(
                        "would change everybody's fees; for this player's, write 'fees of player', "
                        "and for everybody's, leave the player empty"
                    )
                value = (*owner.details.get(item, ()), *value)
            else:
                name = "" if isinstance(owner, RealTable) else fold(owner.name)
                self._list_once((name, item), row)
            owner.details[item], owner.places[item] = value, row.place("amount")

    def read_empty_details(self) -> None:
        """An empty cell is none if others are filled, and else not noted. A lone `turn` is yes."""
        turns = sum(item == "turn" for _, item in self._first_rows)
        filled = {
            x.split()[-1] for each in self.table.players for x in each.details if each.details[x]
        }
        for player, item, place in self._empty_details:
            is_lone_turn = item == "turn" and turns == 1
            if is_lone_turn or item.split()[-1] in filled:  # either hand counts for both
                player.details[item] = is_lone_turn or read_detail(item, "", self.scenario)
                player.places[item] = place

    def _list_once(self, key: tuple[str, str], row: Row) -> None:
        if self._first_rows.setdefault(key, row.number) != row.number:
            raise ValueError(f"{row.text('item')} is already listed in row {self._first_rows[key]}")

    def _item(self, row: Row, player: PlayerPosition) -> BoardField | str:
        text = row.text("item")
        word, card = _ITEMS.get(text), self._cards.get(text) or self._fields.get(text)
        if word and card:
            others = (x for x, meant in _ITEMS.spellings.items() if meant == word)
            other = next((x for x in others if not self._cards.get(x)), word)
            raise ValueError(
                f"is both an item and a property; write '{other}' or 'field {card.position}'"
            )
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
            self._refuse_double_counts(player)
        held = sum(player.stoxx for player in self.players.values())
        played = self.scenario.for_players(self.table.seats)
        if held > (supply := STOXX_TYPES * played.stoxx.supply):
            cause = f"the players hold {held} Stoxx, but the game has {supply}; give pieces, not b"
            self.problems.error(place, cause)

    def _refuse_double_counts(self, player: PlayerPosition) -> None:
        """A total may or may not include what is listed beside it."""
        active = [each.card.kind for each in player.holdings if not each.bankrupt]
        has_parts = {
            "stoxx": any(player.details.get(each) for each in _STOXX[1:]),
            "city values": Kind.CITY in active,
            "oceans and influences": any(kind != Kind.CITY for kind in active),
            "mortgages": len(active) < len(player.holdings),
        }
        for item in (each for each in has_parts if has_parts[each] and player.details.get(each)):
            cause = (
                f"{player.name} has {item} both as a total and one by one; give only one of them"
            )
            self.problems.error(player.places[item], cause)


def _is_yes(text: str) -> bool:
    try:
        return cells.read_yes_no(text)
    except ValueError:
        return False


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
        text = cells.text_of(cell)
        is_tick = not text[-1:].isdigit() and _is_yes(text)
        if not (is_tick or cells.is_blank(cell) or cells.read_whole(cell) in (0, 1)):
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
