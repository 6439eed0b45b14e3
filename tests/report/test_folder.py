import errno
import re
import sys
from pathlib import Path

import pytest

from wcsim.errors import InputError, WcsimError
from wcsim.report.document import Document
from wcsim.report.folder import REPORT, check_report_folder, write_report
from wcsim.report.language import load_language


def write(folder, title="First", force=False):
    return write_report(Document(title, "", load_language(), []), folder, force)


def contents(folder):
    return {path.name: path.is_file() and path.read_bytes() for path in folder.iterdir()}


def fail_on(monkeypatch, method, name, code):
    original = getattr(Path, method)

    def failing(path, *args, **kwargs):
        if name in path.name:
            raise OSError(code, "refused")
        return original(path, *args, **kwargs)

    monkeypatch.setattr(Path, method, failing)


def test_an_earlier_report_is_kept_and_other_files_are_left(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    write(tmp_path, "First: ../a")
    first = contents(tmp_path)
    assert write(tmp_path, "Second") == [tmp_path / name for name in REPORT.names]
    assert set(contents(tmp_path)) == {*REPORT.names, REPORT.receipt, "notes.txt", "earlier"}
    assert b"Second" in contents(tmp_path)["report.html"]
    (kept,) = (tmp_path / "earlier").iterdir()
    assert re.fullmatch(r"\d{4}-\d\d-\d\d-\d{4}-First-a", kept.name)
    assert contents(kept) | {"notes.txt": b"mine"} == first


def test_a_repeated_report_is_not_kept_and_no_kept_one_is_replaced(tmp_path):
    for title in "A", "A", "B", "A", "B", "B":
        write(tmp_path, title)
    assert len(list((tmp_path / "earlier").iterdir())) == 3


def test_a_report_of_an_earlier_release_is_kept(tmp_path):
    write(tmp_path)
    receipt = tmp_path / REPORT.receipt
    receipt.write_text(receipt.read_text().partition("\n")[2])
    first = contents(tmp_path)
    write(tmp_path, "Second")
    assert [contents(each) for each in (tmp_path / "earlier").iterdir()] == [first]


def test_a_users_files_are_all_named_before_anything_is_written(tmp_path):
    for name in REPORT.names[1:]:
        (tmp_path / name).write_bytes(b"mine")
    with pytest.raises(InputError, match="not written by wcsim") as refusal:
        write(tmp_path)
    assert len(refusal.value.problems) == 2
    assert contents(tmp_path) == dict.fromkeys(REPORT.names[1:], b"mine")


def test_an_edited_file_needs_force(tmp_path):
    write(tmp_path)
    (tmp_path / "tables.xlsx").write_bytes(b"edited")
    with pytest.raises(InputError, match=r"tables\.xlsx: was changed since"):
        check_report_folder(tmp_path)
    write(tmp_path, force=True)
    assert contents(tmp_path)["tables.xlsx"].startswith(b"PK")
    assert [x.read_bytes() for x in tmp_path.glob("earlier/*/tables.xlsx")] == [b"edited"]


def test_the_check_creates_nothing(tmp_path):
    check_report_folder(tmp_path / "new" / "folder")
    assert contents(tmp_path) == {}


def test_force_replaces_no_folder_and_no_file_in_the_folders_place(tmp_path):
    (tmp_path / "report.pdf").mkdir()
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match="is a folder"):
        write(tmp_path, force=True)
    with pytest.raises(InputError, match="is a file"):
        write(tmp_path / "file" / "below", force=True)


def test_the_check_finds_a_locked_file(tmp_path, monkeypatch):
    write(tmp_path)
    fail_on(monkeypatch, "open", "tables.xlsx", errno.EACCES)
    with pytest.raises(WcsimError, match=r"tables\.xlsx .* open in another program"):
        check_report_folder(tmp_path, force=True)


@pytest.mark.parametrize("earlier", [True, False])
@pytest.mark.parametrize(
    ("method", "code", "message"),
    [("write_bytes", errno.ENOSPC, "disk is full"), ("replace", errno.EACCES, "another program")],
)
def test_a_failure_halfway_changes_nothing(tmp_path, monkeypatch, earlier, method, code, message):
    if earlier:
        write(tmp_path)
    before = contents(tmp_path)
    fail_on(monkeypatch, method, "tables.xlsx", code)
    with pytest.raises(WcsimError, match=message):
        write(tmp_path, "Second")
    assert contents(tmp_path) == before


def test_without_typst_the_rest_is_written_and_an_old_pdf_is_pointed_out(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    with pytest.warns(UserWarning, match="report.pdf: was not written.*print it as a PDF$"):
        assert [path.name for path in write(tmp_path)] == ["report.html", "tables.xlsx"]
    (tmp_path / "report.pdf").write_text("printed from the browser")
    with pytest.warns(UserWarning, match="is an older one"):
        write(tmp_path, "Second")
    assert "Second" in (tmp_path / "report.html").read_text("utf-8")
    assert (tmp_path / "report.pdf").read_text() == "printed from the browser"
