"""The house rules in force, as sentences that could go into a rulebook."""

from collections import Counter

from wcsim.report.document import Bullets, Section
from wcsim.report.sections.writer import Writer
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.rule_words import rules_in_words


def new_rules(say: Writer, old: Scenario, new: Scenario) -> list[str]:
    """Those that `old` lacks. A rule that is there twice applies twice."""
    added = Counter(rules_in_words(new)) - Counter(rules_in_words(old))
    return [say.language.worded(each) for each in added.elements()]


def house_rules_sections(say: Writer, scenario: Scenario) -> list[Section]:
    """None if there are no house rules."""
    rules = [say.language.worded(each) for each in rules_in_words(scenario)]
    return (
        [say.section("house_rules", say.paragraph("text.house_rules"), Bullets(rules))]
        if rules
        else []
    )
