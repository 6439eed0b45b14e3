from pathlib import Path

import pytest
from openpyxl import load_workbook

from wcsim.errors import InputError, WcsimError
from wcsim.scenario.files.write import check_writable, find_origin, write_scenario
from wcsim.scenario.overrides.apply import apply_overrides

HOSTILE = Path(__file__).parent / "boards" / "hostile.csv"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def designers(scenario):
    return [field.position for field in scenario.properties if not field.is_stand_in]


@pytest.mark.parametrize("xlsx", [False, True])
def test_tuned_values_stay_stand_in_through_files(load, standard, tmp_path, xlsx):
    tuned = apply_overrides(standard, ["properties.all.price=150%"])
    write_scenario(tuned, tmp_path, xlsx=xlsx)
    assert (load(tmp_path), load.warnings, designers(load(tmp_path))) == (tuned, "", [])


def test_a_row_is_the_designers_once_edited_or_marked(load, standard, tmp_path):
    (path,) = write_scenario(standard, tmp_path, xlsx=True)
    book = load_workbook(path)
    board = book["board"]  # field n is in row n + 3
    board["E4"] = standard.board[1].price + 10
    board["T5"] = "designer"
    board["T7"] = None
    board["C9"], board["E10"] = "Renamed", f"{standard.board[7].price} b"
    book.save(path)
    assert (designers(load(path)), load(path).is_stand_in) == ([1, 2, 4], True)
    for field in standard.properties:
        board[f"T{field.position + 3}"] = "designer"
    book.save(path)
    assert load(path).notes == []


def test_the_workbook_guides_the_designer(standard, tmp_path):
    book = load_workbook(write_scenario(standard, tmp_path, xlsx=True)[0])
    assert book.sheetnames == ["board", "rules", "news", "piles", "targets", "house_rules"]
    for sheet in book:
        assert sheet.freeze_panes.endswith("3")
        assert all(cell.value for cell in (*sheet[1], *sheet[2]))
    offered = {
        str(each.sqref)[0]: each.formula1 for each in book["board"].data_validations.dataValidation
    }
    assert offered["B"].startswith('"city,ocean,influence')
    assert book["board"]["E4"].data_type == "n"


def test_a_name_like_a_formula_stays_text(load, tmp_path):
    hostile = load(HOSTILE)
    cell = load_workbook(write_scenario(hostile, tmp_path / "a", xlsx=True)[0])["board"]["C4"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")
    assert ",'=1+1,'@SUM(A1)," in write_scenario(hostile, tmp_path / "b")[1].read_text()
    assert load(tmp_path / "a") == load(tmp_path / "b") == hostile


def test_like_keeps_the_users_form(standard, twenty, save, rows, tmp_path):
    german = save(
        [[cell.encode("cp1252", "replace").decode("cp1252") for cell in row] for row in rows],
        encoding="cp1252",
        delimiter=";",
    )
    umlaut = apply_overrides(standard, ["cities.lagos.region=Küste"])
    assert (
        b";Lagos;K\xfcste;"
        in write_scenario(umlaut, tmp_path / "a", like=find_origin(german))[1].read_bytes()
    )
    # Windows-1252 has no Ł, and no name may be lost.
    assert "Łękołody" in write_scenario(twenty, tmp_path / "b", like=find_origin(german))[
        1
    ].read_text("utf-8-sig")
    write_scenario(standard, tmp_path / "c", xlsx=True)
    assert (
        write_scenario(standard, tmp_path / "d", like=find_origin(tmp_path / "c"))[0].suffix
        == ".xlsx"
    )


@pytest.mark.parametrize("xlsx", [False, True])
def test_nothing_is_overwritten_without_force(load, folder, twenty, xlsx):
    before = contents(folder)
    with pytest.raises(InputError, match="force=True"):
        check_writable(folder, xlsx=xlsx)
    with pytest.raises(InputError, match="force=True"):
        write_scenario(twenty, folder, xlsx=xlsx)
    assert contents(folder) == before
    write_scenario(twenty, folder, xlsx=xlsx, force=True)
    assert load(folder) == twenty
    assert contents(folder).get("scenario-old.toml") == (before["scenario.toml"] if xlsx else None)


def test_a_file_is_no_folder(folder):
    with pytest.raises(InputError, match="a folder is needed"):
        check_writable(folder / "board.csv" / "below", force=True)


def test_a_file_locked_by_excel_leaves_everything_as_it_was(folder, twenty, monkeypatch):
    before, replace = contents(folder), Path.replace

    def locked(path, target):
        if path.name == "news.csv":
            raise PermissionError(13, "Permission denied")
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", locked)
    with pytest.raises(WcsimError, match="Nothing was changed"):
        write_scenario(twenty, folder, force=True)
    assert contents(folder) == before
