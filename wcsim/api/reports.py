"""Reports as files."""

from dataclasses import dataclass

from wcsim.api.options import Source
from wcsim.result import Result
from wcsim.runner.match import Match


@dataclass(frozen=True)
class StudyReport:
    """Made before the study, so that a bad folder or language is refused before any game."""

    folder: Source | None
    lang: str
    force: bool

    def write(self, study: str, result: Result, match: Match) -> Result:
        return result
