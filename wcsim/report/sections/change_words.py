"""What differs between two versions, in a publisher's words."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from wcsim.message import MISSING
from wcsim.report.sections.rule_changes import changed_rules
from wcsim.report.sections.setting_words import printed_part, printed_value, setting_name
from wcsim.report.sections.writer import Writer
from wcsim.scenario.diff import Change
from wcsim.scenario.faces import NEWS
from wcsim.scenario.model.targets import Metric
from wcsim.scenario.overrides.player_keys import GENERAL
from wcsim.scenario.rule_words import card_in_words
from wcsim.scenario.swaps import Swap
from wcsim.scenario.text.catalog import as_text
from wcsim.scenario.text.news.describe import describe_steps
from wcsim.studies.core.describing import Description


def _shown(say: Writer, value: Any) -> str:
    if isinstance(value, bool):
        return say(f"printed.switch.{as_text(value)}")
    return printed_value(say, value if value is None or type(value) is int else as_text(value))


def _sides(say: Writer, described: Description, change: Change) -> list[str]:
    """The old value and the new. What a News card does is said as on the card."""
    sides = [_shown(say, change.old), _shown(say, change.new)]
    for side, scenario in enumerate((described.old, described.new)):
        for card in scenario.news if change.key.endswith(".effect") else ():
            if describe_steps(card.steps, scenario.board) == (change.old, change.new)[side]:
                words = card_in_words(card.steps, scenario.board, say.language.wording)
                sides[side] = " ".join(words)
    return sides


def card_name(say: Writer, swap: Swap) -> str:
    return say.news_title(swap.face.name) if swap.face.kind == NEWS else swap.face.name


def card_lines(say: Writer, described: Description) -> list[tuple[str, str]]:
    """Each card to reprint, with all that changes on it. Its fees are one row of numbers."""
    lines = []
    for swap in described.reprinted:
        changes = described.shown_on(swap)
        fees = [each for each in changes if each.key.rpartition(".")[2].startswith("fee_")]
        fees = fees if len(fees) > 1 else []
        parts = [
            f"{printed_part(say, x.key) if x.card else setting_name(say, x.key)} "
            + " → ".join(_sides(say, described, x))
            for x in changes
            if x not in fees
        ]
        if fees:
            sizes = "/".join(each.key.rpartition("_")[2] for each in fees)
            old, new = (
                " / ".join(_shown(say, getattr(x, side)) for x in fees) for side in ("old", "new")
            )
            parts.append(f"{say('printed.fee', number=sizes)} {old} → {new}")
        lines.append((card_name(say, swap), "; ".join(parts) or say("change.follows")))
    return lines


def settings_table(say: Writer, changes: Sequence[Change]) -> pd.DataFrame:
    """A player count that only gains or loses a value of its own `stays` with that."""
    rows = []
    for each in changes:
        sides = [
            x for x in (each.old, each.new) if x != GENERAL or not each.key.startswith("players.")
        ]
        old, new = _shown(say, sides[0]), _shown(say, sides[-1])
        rows.append((each.key, setting_name(say, each.key), old, new, new * (len(sides) == 1)))
    return pd.DataFrame(rows, columns=["setting", "help", "old", "new", "stays"])


def amount(say: Writer, cards: int, rules: int) -> str:
    """Such as: 4 cards and 1 rule."""
    counts = {"cards": cards, "rules": rules}
    return say.listed(say.language.counted(f"count.{x}", n) for x, n in counts.items() if n)


def effort(say: Writer, described: Description) -> str:
    changes = amount(say, len(described.reprinted), described.rules)
    if taken_out := len(described.taken_out):
        key, out = "effort_and_out" if changes else "takes_out", amount(say, taken_out, 0)
        return say(f"proposal.{key}", changes=changes, cards=out)
    if changes:
        return say("proposal.effort", changes=changes)
    return say("proposal.only_targets" if described.measuring else "proposal.same")


def change_lines(say: Writer, described: Description) -> list[tuple[str, str]]:
    """Every change as what it is about and what happens to it. No line has a key."""
    old, new = described.old, described.new
    lines = card_lines(say, described)
    lines += [
        (say.news_title(title), say.language.counted("count.taken_out", copies))
        for title, copies in described.taken_out.items()
    ]
    rules = changed_rules(say, described)
    lines += [(say(f"rule.kind.{each.kind}"), each.text) for each in rules]
    # No rule speaks of the pile's order, or of a value that no game is played with.
    told = [each.topic for each in rules] + ["fields."]
    told += ["count"] * any(each.startswith("news:") for each in told)
    unplayed = [
        x
        for x in described.rule_changes
        if not any(each in x.key for each in told) and not _is_row(x.key, bool(rules))
    ]
    measuring = [x for x in described.measuring if not x.key.startswith("targets.")]
    rows = settings_table(say, [*unplayed, *measuring]).to_dict("records")
    lines += [(x["help"], _move(say, x)) for x in rows]
    for metric in Metric:
        bands = [each.all_targets.get(metric) for each in (old, new)]
        if any(each.key == f"targets.{metric}" for each in described.measuring):
            sides = (say.band(metric, x) if x else MISSING for x in bands)
            lines.append((say("printed.target_of", measure=say.metric(metric)), " → ".join(sides)))
    return lines


def _is_row(key: str, rules_change: bool) -> bool:
    """A row's name and text go with its rule, unless they are all that changes."""
    return key.startswith("house_rules.") and (rules_change or key.count(".") == 1)


def _move(say: Writer, row: Mapping[Any, Any]) -> str:
    if row["setting"] == "analysis.players":
        return " → ".join(row[x].replace("..", "–") for x in ("old", "new"))
    sides = [row["stays"]] if row["stays"] else [row["old"], row["new"]]
    return " → ".join(say.word("style", each) for each in sides)
