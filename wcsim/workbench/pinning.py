"""The pinned versions, each a scenario in a folder of its own."""

from functools import partial
from pathlib import Path

import wcsim
from wcsim.api.loaded import Scenario
from wcsim.errors import InputError
from wcsim.message import Message
from wcsim.scenario.text.names import fold, printable
from wcsim.workbench.draft.work import gone
from wcsim.workbench.folder import Folder, scenario_files
from wcsim.workbench.following import Followed
from wcsim.workbench.state import Version

MOST_VERSIONS = 30
LONGEST_NAME = 80


class Pins:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._followed: dict[Path, Followed[Scenario]] = {}
        self.versions: tuple[Version, ...] = ()

    def look(self) -> tuple[Version, ...]:
        """The same tuple, for as long as nothing has changed."""
        known, self._followed = self._followed, {}
        for folder in self._folder.versions():
            if folder in known:
                known[folder].has_changed()
            self._followed[folder] = known.get(folder) or Followed(
                partial(wcsim.load, folder), scenario_files(folder)
            )
        found = (Version(folder, each.content) for folder, each in self._followed.items())
        if (versions := tuple(sorted(found, key=lambda each: fold(each.name)))) != self.versions:
            self.versions = versions
        return self.versions

    def find(self, folder: str) -> Version:
        for version in self.versions:
            if version.folder.name == folder:
                return version
        raise gone()

    def scenario(self, folder: str) -> Scenario:
        content = self.find(folder).content
        if content.value is None:
            raise InputError(*content.errors)
        return content.value

    def pin(self, scenario: Scenario, typed: str) -> tuple[str, Path]:
        """Its name and its folder."""
        name = printable(typed)
        if not 0 < len(name) <= LONGEST_NAME:
            raise ValueError(Message("workbench.refusal.name", most=LONGEST_NAME))
        if any(each.name.casefold() == name.casefold() for each in self.versions):
            raise ValueError(Message("workbench.refusal.taken", name=name))
        if len(self.versions) >= MOST_VERSIONS:
            raise ValueError(Message("workbench.refusal.full", most=MOST_VERSIONS))
        return name, self._folder.pin(scenario, name)
