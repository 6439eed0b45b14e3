"""The rule card: all that a table plays otherwise than the rulebook says, each once."""

from dataclasses import replace

from wcsim.report.sections.rule_changes import ChangedRule, against_the_rulebook, changed_rules
from wcsim.report.sections.writer import Writer
from wcsim.scenario.model.scenario import Scenario
from wcsim.studies.core.describing import describe


def rule_card(
    say: Writer, scenario: Scenario, baseline: Scenario | None
) -> list[tuple[ChangedRule, bool]]:
    """Each rule, and whether it is news to those who know the baseline.

    What the baseline had, and this version takes back, comes last.
    """
    in_force = changed_rules(say, against_the_rulebook(scenario), for_print=True)
    since = changed_rules(say, describe(baseline, scenario), for_print=True) if baseline else []
    card = []
    for rule in in_force:
        if same := next((each for each in since if each.topic == rule.topic), None):
            since.remove(same)
        card.append((replace(rule, kind=same.kind) if same else rule, same is not None))
    return card + [(rule, True) for rule in since]
