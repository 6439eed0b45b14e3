"""The option `report` of sweep, prices, tune and design."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from wcsim.api.options import (
    FEEDBACK,
)
from wcsim.api.sources import File
from wcsim.errors import InputError
from wcsim.option_names import option_name
from wcsim.report.language import load_language
from wcsim.result import Result
from wcsim.runner.match import Match
from wcsim.scenario.model import scenario as model
from wcsim.studies.design.job import Design


@dataclass(frozen=True)
class StudyReport:
    """Made before the study, so that a bad folder or language is refused before any game."""

    folder: File | None
    lang: str
    force: bool

    def __post_init__(self) -> None:
        load_language(self.lang)
        if self.folder is not None:
            from wcsim.report.folder import check_report_folder

            check_report_folder(self.folder, self.force)
        elif self.lang != "en":
            raise InputError.at(
                option_name("lang"),
                f"is the language of a report, so it needs {option_name('report')}",
            )

    def write(
        self,
        study: str,
        result: Result,
        match: Match,
        options: Sequence[str] = (),
        proposed: model.Scenario | Design | None = None,
    ) -> Result:
        """`options`: what it takes to repeat the study, beyond what its result shows."""
        if self.folder is None:
            return result
        from wcsim.report import folder
        from wcsim.report.sections.study_reports import study_report

        document = study_report(load_language(self.lang), study, result, match, options, proposed)
        paths = folder.write_report(document, self.folder, self.force, warn=FEEDBACK.get().warn)
        files = [*result.meta.get("files", ()), *map(str, paths)]
        return replace(result, meta=result.meta | {"files": files})
