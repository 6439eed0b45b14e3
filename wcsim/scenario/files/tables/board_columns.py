"""The columns of the board table, and a board as its rows."""

from collections.abc import Sequence

from wcsim.scenario.files.formats.layout import Column, Layout
from wcsim.scenario.files.marks import card_numbers, write_mark
from wcsim.scenario.files.tables.other_games import guess_columns
from wcsim.scenario.files.tables.unknown_columns import in_board
from wcsim.scenario.model.board import BoardField
from wcsim.scenario.model.limits import MAX_SLOTS
from wcsim.scenario.model.words import Kind, Stoxx
from wcsim.scenario.text.catalog import plain
from wcsim.scenario.text.house_rules.rows import describe_effect

_STANDARD_SLOTS = 5
# The columns that make up each list of a BoardField. The last is one past the limit, so that a
# ninth slot is refused and not passed over as an unknown column.
SERIES = {
    "fees": [f"fee_{corpz}" for corpz in range(MAX_SLOTS + 2)],
    "stoxx": [f"stoxx_{slot}" for slot in range(1, MAX_SLOTS + 2)],
    "values": [f"value_{corpz}" for corpz in range(MAX_SLOTS + 2)],
}


def _numbered(series: str, help_line: str, words: str, *choices: str) -> list[Column]:
    columns = []
    for name in SERIES[series]:
        number = name.partition("_")[2]
        forms = ("{} {}", "{} {} Corpz", "{} ({})", "{} ({} Corpz)", "{} mit {} Corpz")
        synonyms = [form.format(word, number) for word in words.split() for form in forms]
        columns.append(Column(name, help_line.format(number), ", ".join(synonyms), choices))
    return columns


BOARD = Layout(
    "board",
    [
        Column(
            "position",
            "Number of the field, from 0 at the Fiscal Year",
            "pos, field, Feld, Feldnummer, Nr, no, number, Nummer, #",
        ),
        Column(
            "kind",
            "What sort of field it is",
            "type, Art, Typ, Feldtyp, Feldart",
            tuple(kind.word for kind in Kind),
            required=True,
        ),
        Column("name", "As printed", "city, Stadt, Bezeichnung", required=True),
        Column("region", "Cities of one region form a block", "block, Gebiet, Kontinent"),
        Column("price", "In b, for a city, ocean or influence", "Preis, Kaufpreis", required=True),
        Column("mortgage", "In b; empty for half the price", "Hypothek, Hypothekenwert"),
        Column("border", "A die must roll above this", "Grenze, Grenzwert, Grenzzahl"),
        *_numbered("fees", "Fee in b with {} Corpz", "fee fees Gebühr Gebühren"),
        *_numbered(
            "stoxx", "Stoxx on slot {}, if any", "stoxx slot Rohstoff", *(s.word for s in Stoxx)
        ),
        *_numbered("values", "Value in b with {} Corpz; all empty: the fees", "value Wert"),
        Column("censors", "yes if this influence may cancel News", "censor, Zensur", ("yes", "no")),
        Column("effect", "For the kind effect, such as -200b", "effects, Effekt, Wirkung"),
        Column(
            "source",
            "Edit a row's numbers, or choose designer, to make it yours",
            "Quelle, Herkunft",
            ("designer", "assumed"),
        ),
    ],
    "Brett, Spielbrett, Spielplan, Spielfeld, Felder",
    guess_columns,
    in_board,
)


def board_rows(board: Sequence[BoardField], *, marked: bool = True) -> list[dict[str, object]]:
    """One row per field, with None for an empty cell. `marked` adds the check codes."""
    slots = max(_STANDARD_SLOTS, *(field.slots for field in board))
    widths = {"fees": slots + 1, "stoxx": slots}
    if any(field.values for field in board):
        widths["values"] = slots + 1
    rows = []
    for field in board:
        row: dict[str, object] = {
            "position": field.position,
            "kind": field.kind.word,
            "name": field.name,
            "region": field.region or None,
            "price": field.price if field.is_property else None,
            "mortgage": field.mortgage,
            "border": field.border if field.kind == Kind.CITY else None,
        }
        for series, width in widths.items():
            entries = [*map(plain, getattr(field, series)), *[None] * width]
            row |= zip(SERIES[series][:width], entries, strict=False)
        row["censors"] = "yes" if field.censors else None
        if any(each.kind == Kind.EFFECT for each in board):
            is_effect = field.kind == Kind.EFFECT
            row["effect"] = describe_effect(field.effect, board) if is_effect else None
        row["source"] = field.source.word
        if marked and field.is_property:
            row["source"] = write_mark(field.source, card_numbers(field))
        rows.append(row)
    return rows
