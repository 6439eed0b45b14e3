"""What to change, in a sentence for page one and in full for its own section."""

from collections.abc import Iterator, Sequence

import pandas as pd

from wcsim.command_line import option_words
from wcsim.message import MISSING
from wcsim.report.document import Block, Bullets, Command, Paragraph, Section
from wcsim.report.prose import Strong
from wcsim.report.sections.setting_words import change_in_words
from wcsim.report.sections.writer import Writer
from wcsim.scenario.model.targets import CARD_METRICS, Metric
from wcsim.studies.core.effects import Effect, Outcome
from wcsim.studies.core.judging import Standing
from wcsim.studies.core.panel import Table
from wcsim.studies.evidence.digests import doubt_of
from wcsim.studies.evidence.flaws import Flaw
from wcsim.studies.evidence.model import Evidence
from wcsim.studies.evidence.remedies import Remedy

_HARMS = (Outcome.BROKEN, Outcome.WORSE, Outcome.AT_RISK)


def _harms(say: Writer, remedy: Remedy, effects: Sequence[Effect], *, placed: bool) -> list[str]:
    """The gravest first. Of the misses that grow, one for each story is enough."""
    sentences, told = [], set[tuple[str, Table]]()
    for outcome in _HARMS:
        names = []
        for metric in dict.fromkeys(each.metric for each in effects if each.outcome == outcome):
            at = {x.table for x in effects if (x.metric, x.outcome) == (metric, outcome)}
            stories = {(metric.story, table) for table in at}
            if outcome == Outcome.WORSE and stories <= told:
                continue
            told |= stories
            every = [x for x, after in remedy.trial.after.items() if after.has(metric)]
            where = say.tables(sorted(at), every) if placed else ""
            names.append(say.quoted_metrics([metric]) + f" ({where})" * bool(where))
        if names:
            sentences.append(say(f"remedy.{outcome}", measures=say.listed(names, len(names))))
    return sentences


def _side_effects(say: Writer, remedy: Remedy) -> list[str]:
    harms = _harms(say, remedy, remedy.trial.side_effects, placed=True)
    harms = harms or [say("remedy.cards_open" if _leaves_cards_open(remedy) else "remedy.harmless")]
    judged, counts = remedy.judged, {each.players for each in remedy.trial.after}
    unplayed = [each for each in judged.unplayed if each.players in counts]
    return harms + [say("remedy.unplayed", where=say.tables(unplayed, judged.panel))] * bool(
        unplayed
    )


def _leaves_cards_open(remedy: Remedy) -> bool:
    """A trial has too few games to judge all cards."""
    scenario = remedy.judged.scenario
    return any(map(scenario.is_own_target, CARD_METRICS))


def _still_missed(say: Writer, remedy: Remedy, metric: Metric) -> list[str]:
    missed = remedy.judged.missed_with(metric)
    if not missed or remedy.home in missed:
        return []
    return [say("remedy.still_missed", where=say.tables(missed, remedy.trial.after))]


def advice_in_words(say: Writer, evidence: Evidence, flaw: Flaw) -> str | None:
    """None if nothing was tried."""
    advice = evidence.advice.get(flaw)
    if advice is None:
        return None
    if (remedy := advice.remedy) is None:
        subject = "prices" if flaw.cards else "lever"
        return say(f"remedy.{'all_harm' if advice.dropped else 'none'}.{subject}")
    change = change_in_words(say, evidence.match.scenario, remedy.changes)
    if flaw.cards and remedy.edge is None:
        return " ".join([say("remedy.repriced_unseen", change=change), *_side_effects(say, remedy)])
    if remedy.edge is not None:
        # With bargains and bad buys together, it is how far their edges lie from 0.
        old, new = (x.times(100) if max(flaw.signs) > 0 else -x.times(100) for x in remedy.edge)
        values = {"old": say.language.number(old.value, 1), "new": say.estimate(new)}
        return " ".join(
            [say("remedy.repriced", change=change, **values), *_side_effects(say, remedy)]
        )
    metric, after = flaw.metric, remedy.trial.after[remedy.home]
    value = say.measured(metric, after.interval(metric), doubt_of(evidence, metric))
    if advice.shared_with is not None:
        number = evidence.flaws.index(advice.shared_with) + 1
        return " ".join(
            [say("remedy.shared", number=number, value=value), *_still_missed(say, remedy, metric)]
        )
    outcome = {Standing.MET: "meets", Standing.MISSED: "nearer"}.get(
        remedy.standing(metric), "borderline"
    )
    is_everywhere = remedy.judged.standing(metric) == Standing.MET and not remedy.judged.unplayed
    if outcome == "meets" and not is_everywhere:
        outcome = "meets_here"
    first = say(f"remedy.{outcome}", change=change, value=value)
    return " ".join([first, *_still_missed(say, remedy, metric), *_side_effects(say, remedy)])


def command_for(say: Writer, evidence: Evidence, remedy: Remedy) -> str:
    words = option_words(set=list(remedy.changes))
    return evidence.match.command("report", *words, lang=say.language.option)


def _rows(
    say: Writer, evidence: Evidence, flaw: Flaw, remedy: Remedy
) -> Iterator[dict[str, object]]:
    for table in sorted(remedy.trial.after):
        row: dict[str, object] = {"players": table.players, "bot": table.bots}
        if not flaw.cards:
            doubt = doubt_of(evidence, flaw.metric)
            for side, played in ("before", remedy.trial.before), ("after", remedy.trial.after):
                row[side] = say.measured(flaw.metric, played[table].interval(flaw.metric), doubt)
        effects = [each for each in remedy.trial.side_effects if each.table == table]
        yield row | {
            "side_effects": " ".join(_harms(say, remedy, effects, placed=False)) or MISSING
        }


def _why_dropped(say: Writer, evidence: Evidence, remedy: Remedy) -> str:
    change = change_in_words(say, evidence.match.scenario, remedy.changes)
    lost = {
        lack
        for table, after in remedy.trial.after.items()
        for lack in set(after.lacks) - set(remedy.trial.before[table].lacks)
    }
    reasons = [say(f"remedy.loses.{lack}") for lack in sorted(lost)] or _side_effects(say, remedy)
    return " ".join([say("remedy.dropped", change=change), *reasons])


def remedies_section(say: Writer, evidence: Evidence) -> Section | None:
    blocks: list[Block] = []
    for number, flaw in enumerate(evidence.flaws, start=1):
        advice = evidence.advice.get(flaw)
        if advice is None or advice.shared_with or not (advice.remedy or advice.dropped):
            continue
        lead = Strong(say("remedy.for_finding", number=number))
        if remedy := advice.remedy:
            change = change_in_words(say, evidence.match.scenario, remedy.changes)
            subject = say("remedy.cards") if flaw.cards else say.metric(flaw.metric)
            frame = pd.DataFrame(_rows(say, evidence, flaw, remedy))
            blocks += [
                Paragraph((lead, f" {change}.")),
                Command(command_for(say, evidence, remedy)),
            ]
            if not flaw.cards or remedy.trial.side_effects:
                blocks.append(say.table("remedy", frame, subject=subject))
        else:
            blocks.append(Paragraph(lead))
        if advice.dropped:
            blocks.append(Bullets([_why_dropped(say, evidence, each) for each in advice.dropped]))
    return say.section("remedies", say.paragraph("text.remedies"), *blocks) if blocks else None
