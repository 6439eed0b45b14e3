"""How one scenario differs from another, in words."""

from wcsim.report.sections import change_words
from wcsim.report.sections.writer import Writer
from wcsim.scenario.model.scenario import Scenario
from wcsim.studies.core.describing import describe


def change_lines(say: Writer, old: Scenario, new: Scenario) -> tuple[str, list[tuple[str, str]]]:
    """How much differs, and then each card and rule."""
    described = describe(old, new)
    amount = change_words.amount(say, len(described.cards), described.rules)
    return amount or say("workbench.score.not_the_game"), change_words.change_lines(say, described)
