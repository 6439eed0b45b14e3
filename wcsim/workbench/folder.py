"""The one folder that the workbench writes to. It lies in the scenario's own."""

import os
import re
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from wcsim.api.editing import save_as
from wcsim.api.loaded import Scenario
from wcsim.errors import InputError
from wcsim.files import write_error
from wcsim.message import Message
from wcsim.scenario.files.layers import TABLE_FILES
from wcsim.scenario.files.locate import (
    MAIN_FILES,
    TOML_FILE,
    WORKBOOK_FILE,
    locate,
    shipped_scenarios,
)

_HOME = "workbench"
_SCENARIO_FILES = (TOML_FILE, WORKBOOK_FILE, *TABLE_FILES.values())
_LONGEST_FOLDER = 40
_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)


def scenario_files(folder: Path) -> list[Path]:
    """Those that a scenario's folder may hold."""
    return [folder / name for name in _SCENARIO_FILES]


@dataclass(frozen=True)
class Folder:
    file: Path  # the scenario's main file
    home: Path
    is_shipped: bool

    @classmethod
    def of(cls, source: str | Path) -> "Folder":
        """A shipped scenario has no folder of the user's, so the present one stands in."""
        file = locate(source)
        for name, shipped in shipped_scenarios().items():
            if file.samefile(shipped):
                return cls(file, Path(f"{name}-{_HOME}").absolute(), is_shipped=True)
        owns_folder = file.name.lower() in MAIN_FILES
        home = file.with_name(_HOME if owns_folder else f"{file.stem}-{_HOME}")
        return cls(file, home.absolute(), is_shipped=False)

    def inside(self, *names: str) -> Path:
        """Raises InputError where a link leads out of the scenario's folder."""
        path = self.home.joinpath(*names)
        if not self.holds(path):
            raise InputError.at(str(path), Message("workbench.refusal.link", folder=self.home))
        return path

    def shown(self, path: Path) -> Path:
        return path.relative_to(self.home.parent)

    def holds(self, path: Path) -> bool:
        real = Path(os.path.realpath(self.home.parent)) / self.home.name
        return Path(os.path.realpath(path)).is_relative_to(real)

    def unused(self, *names: str) -> Path:
        """With a number behind the last name if that is taken, so that nothing is overwritten."""
        *parents, name = names
        parent = self.inside(*parents)
        taken = {each.name.casefold() for each in parent.iterdir()} if parent.is_dir() else set()
        tried = (name if number == 1 else f"{name}-{number}" for number in count(1))
        return parent / next(each for each in tried if each.casefold() not in taken)

    def versions(self) -> list[Path]:
        try:
            found = sorted((self.home / "versions").iterdir())
            return [each for each in found if each.is_dir() and self.holds(each)]
        except OSError:
            return []

    def pin(self, scenario: Scenario, name: str) -> Path:
        """The name may hold anything. Its folder's holds only what every system allows."""
        plain = re.sub(r"[\W_]+", "-", name)[:_LONGEST_FOLDER].strip("-") or "version"
        folder = self.unused("versions", f"{plain}-version" if _DEVICES.fullmatch(plain) else plain)
        save_as(scenario, name, folder)
        return folder

    def unpin(self, version: Path) -> Path:
        """Its files are moved aside, never deleted."""
        target = self.unused("removed", version.name)
        try:
            target.parent.mkdir(exist_ok=True)
            return version.rename(target)
        except OSError as error:
            raise write_error(version, error) from error
