"""Keeps the history on disk. Two workbenches on one folder share it, so neither overwrites."""

import time

from wcsim.errors import InputError, WcsimError
from wcsim.files import unused_path
from wcsim.message import Message
from wcsim.workbench.draft.history import History
from wcsim.workbench.draft.storage import Stored
from wcsim.workbench.folder import Folder
from wcsim.workbench.following import RETRY_SECONDS

_FILE = "draft.json"


class Keeper:
    def __init__(self, folder: Folder) -> None:
        self._folder, self._stored = folder, Stored(folder.home / _FILE, History)
        self._retry_at = 0.0
        self.path = self._stored.path
        self.trouble = ""  # why the latest step is not on disk

    def read(self) -> History | None:
        return self._stored.read() if self._folder.holds(self.path) else None

    def from_elsewhere(self) -> History | None:
        """What another workbench or a sync client has written since, unless ours is not written."""
        try:
            return self.read() if self._stored.is_newer and not self.trouble else None
        except InputError:
            return None

    @property
    def is_due(self) -> bool:
        return bool(self.trouble) and time.monotonic() >= self._retry_at

    def write(self, history: History) -> None:
        """A failure holds no edit up. The page says so, and it is tried again."""
        try:
            self._folder.inside(_FILE)
            if self._stored.is_newer:  # and was not taken over, so it is put aside
                self.path.rename(unused_path(self._folder.home, "draft-other", ".json"))
            self._stored.write(history)
            self.trouble = ""
        except (WcsimError, OSError):
            self.trouble = Message("workbench.stored.unwritten", file=self.path)
            self._retry_at = time.monotonic() + 2 * RETRY_SECONDS
