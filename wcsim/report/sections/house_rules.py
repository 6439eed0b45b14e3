"""The house rules in force, as sentences that could go into a rulebook."""

from collections import Counter

from wcsim.report.document import Bullets, Section
from wcsim.report.sections.rule_changes import against_the_rulebook, changed_rules
from wcsim.report.sections.writer import Writer
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.rule_words import rules_in_words


def new_rules(say: Writer, old: Scenario, new: Scenario) -> list[str]:
    """Those that `old` lacks. A rule that is there twice applies twice."""
    added = Counter(rules_in_words(new)) - Counter(rules_in_words(old))
    return [say.language.worded(each) for each in added.elements()]


def house_rules_sections(
    say: Writer, scenario: Scenario, baseline: Scenario | None = None
) -> list[Section]:
    """All that is played otherwise than in the rulebook. None if there is nothing.

    Against a `baseline` that follows the rulebook, the list of changes has said it all.
    """
    if baseline is not None and not against_the_rulebook(baseline).rules:
        return []
    rules = [each.text for each in changed_rules(say, against_the_rulebook(scenario))]
    if not rules:
        return []
    return [say.section("house_rules", say.paragraph("text.house_rules"), Bullets(rules))]
