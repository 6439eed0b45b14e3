"""A record in a file of its own, as JSON with the number of its format."""

import json
from pathlib import Path
from typing import Generic, TypeVar

from wcsim.errors import InputError
from wcsim.files import replace_file
from wcsim.message import Message
from wcsim.workbench.draft.draft import Record
from wcsim.workbench.following import stamp_of

# Raise it with any change to a `Record` or to the addresses, and convert the older ones in `read`.
FORMAT = 1

R = TypeVar("R", bound=Record)


class Stored(Generic[R]):
    def __init__(self, path: Path, kind: type[R]) -> None:
        self.path, self._kind = path, kind
        self._stamp: object = None

    @property
    def is_newer(self) -> bool:
        """Whether somebody else has written it, such as a second workbench."""
        return stamp_of(self.path) not in (self._stamp, None)

    def read(self) -> R | None:
        """Raises InputError for what it cannot read, so that this is never overwritten."""
        if (stamp := stamp_of(self.path)) is None:
            return None
        try:
            match json.loads(self.path.read_bytes()):
                case {"format": int(number)} if number > FORMAT:
                    cause = Message("workbench.stored.newer")
                case {"format": int(), "content": content}:
                    record, self._stamp = self._kind.model_validate(content), stamp
                    return record
                case _:
                    cause = Message("workbench.stored.damaged")
        except ValueError:
            cause = Message("workbench.stored.damaged")
        except OSError:
            cause = Message("workbench.stored.held")
        raise InputError.at(str(self.path), cause)

    def write(self, record: R) -> None:
        text = f'{{"format": {FORMAT}, "content": {record.model_dump_json()}}}\n'
        replace_file(self.path, text.encode())
        self._stamp = stamp_of(self.path)
