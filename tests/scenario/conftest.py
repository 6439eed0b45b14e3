import csv
from pathlib import Path

import pytest
from openpyxl import Workbook

from tests.cli.program import call
from wcsim.errors import InputError
from wcsim.scenario.files.load import change_scenario, load_scenario
from wcsim.scenario.files.write import write_scenario

BOARDS = Path(__file__).parent / "boards"


class Loader:
    """Loads scenarios, and keeps the last one's warnings as text."""

    warnings = ""

    def __call__(self, source, *overrides):
        found = []
        try:
            return load_scenario(source, overrides, found.append)
        finally:
            self.warnings = "\n".join(map(str, found))

    @property
    def own_warnings(self):
        """Without the one that any other board gets, about standard News cards left out."""
        return [line for line in self.warnings.splitlines() if "standard cards" not in line]

    def errors(self, source, *overrides):
        with pytest.raises(InputError) as caught:
            self(source, *overrides)
        return str(caught.value)


@pytest.fixture
def load():
    return Loader()


@pytest.fixture(scope="session")
def standard():
    return load_scenario()


@pytest.fixture(scope="session")
def twenty():
    return Loader()(BOARDS / "twenty.csv")


@pytest.fixture
def rows():
    """The 20-field board as rows of text, header first. Field n is in rows[n + 1]."""
    with (BOARDS / "twenty.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file))


@pytest.fixture
def save(tmp_path):
    """Saves text, or rows as CSV, and returns the path."""

    def save(content, name="mine.csv", encoding="utf-8", **dialect):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        with path.open("w", encoding=encoding, newline="") as file:
            if isinstance(content, str):
                file.write(content)
            else:
                csv.writer(file, **dialect).writerows(content)
        return path

    return save


def workbook_of(rows):
    book = Workbook()
    for row in rows:
        book.active.append([int(cell) if cell.isdigit() else cell or None for cell in row])
    return book


@pytest.fixture
def saved(tmp_path):
    def saved(book):
        book.save(tmp_path / "mine.xlsx")
        return tmp_path / "mine.xlsx"

    return saved


@pytest.fixture
def change(standard):
    """The warnings that overrides of the standard give."""

    def change(*overrides):
        found = []
        change_scenario(standard, overrides, found.append)
        return list(map(str, found))

    return change


@pytest.fixture
def folder(tmp_path, standard):
    """The standard scenario as TOML and CSV."""
    write_scenario(standard, tmp_path / "copy")
    return tmp_path / "copy"


@pytest.fixture
def wcsim(capsys):
    """Runs the program, and returns its exit status, stdout and stderr."""
    return lambda *words: (call(*words) or 0, *capsys.readouterr())
