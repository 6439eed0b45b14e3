"""From what the user calls a scenario to the file that describes it."""

from pathlib import Path

from wcsim.errors import InputError
from wcsim.files import finish_writing
from wcsim.message import Message
from wcsim.option_names import option_name
from wcsim.paths import with_home
from wcsim.scenario.text.names import advice, fold, nearest, tidy, without_controls

STANDARD = "standard"
TOML_FILE = "scenario.toml"
WORKBOOK_FILE = "scenario.xlsx"
BOARD_FILE = "board.csv"
NEWS_FILE = "news.csv"
HOUSE_RULES_FILE = "house_rules.csv"
# Any of them makes its folder a scenario.
MAIN_FILES = (TOML_FILE, WORKBOOK_FILE, BOARD_FILE)


def shipped_scenarios() -> dict[str, Path]:
    """The main file of each shipped scenario by name, the standard first."""
    package = Path(__file__).resolve().parents[1]
    in_wheel = package / "shipped"
    root = in_wheel if in_wheel.is_dir() else package.parents[1] / "scenarios"
    folders = sorted(root.iterdir(), key=lambda folder: (folder.name != STANDARD, folder.name))
    return {each.name: found[0] for each in folders if (found := _main_files(each))}


def name_from(file_name: str) -> str:
    """The name of a scenario that states none."""
    return tidy(without_controls(file_name)) or "scenario"


def file_in(folder: Path, name: str) -> Path | None:
    """Whatever the letter case, so that a folder from Windows reads the same everywhere."""
    if (folder / name).is_file():
        return folder / name
    alike = (each for each in sorted(folder.iterdir()) if each.name.lower() == name)
    return next(alike, None)


def _main_files(folder: Path) -> list[Path]:
    if not folder.is_dir():
        return []
    for names in ((TOML_FILE, WORKBOOK_FILE), (BOARD_FILE,)):
        if found := [path for name in names if (path := file_in(folder, name))]:
            return found
    return []


def locate(source: str | Path, beside: Path = Path()) -> Path:
    """A `Path` is always a path. Text is a shipped name, or a path from `beside`."""
    place = without_controls(str(source))
    if not place.strip():
        raise InputError.at("scenario", Message("cause.file.no_name"))
    shipped = shipped_scenarios()
    try:
        path = beside / with_home(str(source))
        finish_writing(path if path.is_dir() else path.parent)
        in_folder = _main_files(path)
        for name, file in shipped.items():
            if isinstance(source, str) and fold(source) == fold(name):
                if in_folder and not in_folder[0].samefile(file):
                    cause = Message("cause.file.shipped_too", place=place)
                    raise InputError.at(place, Message("cause.file.rename_folder", cause=cause))
                return file
        if len(in_folder) > 1:
            cause = Message("cause.file.holds_both", toml=TOML_FILE, workbook=WORKBOOK_FILE)
            raise InputError.at(place, cause)
        if in_folder:
            return in_folder[0]
        if path.is_dir():
            cause = Message(
                "cause.file.holds_none", toml=TOML_FILE, workbook=WORKBOOK_FILE, board=BOARD_FILE
            )
            raise InputError.at(place, cause)
        if path.exists():
            return path
        near = [each.name for each in path.parent.iterdir()] if path.parent.is_dir() else []
    except (OSError, ValueError, RuntimeError) as error:
        raise InputError.at(place, Message("cause.file.unreadable", why=str(error))) from None
    if guess := nearest(path.name, near, cutoff=0.8):
        hint: str = Message("cause.did_you_mean", guess=Path(source).with_name(guess))
    elif "=" in place:
        hint = Message("cause.file.needs_quotes", option=option_name("set"))
    else:
        hint = advice(place, shipped)
    raise InputError.at(place, Message("cause.file.no_scenario", hint=hint))
