"""How one scenario differs from another, in words."""

from wcsim.report.sections.proposal import rule_changes
from wcsim.report.sections.writer import Writer
from wcsim.report.table_words import worded_cells
from wcsim.scenario.model.scenario import Scenario
from wcsim.studies.changes import cards_table, changes_table


def change_lines(say: Writer, old: Scenario, new: Scenario) -> tuple[str, list[tuple[str, str]]]:
    """How much differs, and then each card and setting."""
    table = changes_table(old, new)
    cards = worded_cells(say.language, cards_table(table[table["card"] != ""]))
    lines = list(zip(cards["card_or_rule"], cards["changes"], strict=True))
    for in_game in True, False:
        rules = rule_changes(say, table[table["card"] == ""], in_game=in_game).to_dict("records")
        lines += [(each["help"], f"{each['old']} → {each['new']}") for each in rules]
    counts = {"cards": len(cards), "settings": len(lines) - len(cards)}
    return say.listed(say.language.counted(f"count.{x}", n) for x, n in counts.items() if n), lines
