"""An edition in a publisher's words: what to print, its cost, and how sure we are."""

from collections.abc import Sequence

from wcsim.command_line import option_words
from wcsim.message import MISSING, InLanguages, Message
from wcsim.report.document import Block, Bullets, Folded, Paragraph, Section
from wcsim.report.language import LANGUAGES, load_language
from wcsim.report.prose import Strong
from wcsim.report.sections.change_words import amount, card_lines
from wcsim.report.sections.rule_changes import rule_sentences
from wcsim.report.sections.writer import Writer
from wcsim.studies.core.describing import Description
from wcsim.studies.core.judging import Standing, brief_targets
from wcsim.studies.design.edition import Edition, EditionVerdict
from wcsim.studies.design.outcome import changes_table, costs_in_words
from wcsim.studies.evidence.flaws import Flaw
from wcsim.studies.evidence.model import Evidence
from wcsim.studies.evidence.proposing import remedied


def change_sentences(say: Writer, described: Description) -> list[str]:
    """The rules, then the cards. Cards that change alike stand together."""
    alike: dict[str, list[str]] = {}
    for name, change in card_lines(say, described):
        alike.setdefault(change, []).append(name)
    return [
        *rule_sentences(say, described),
        *(
            say("design.report.card", names=say.listed(x, len(x)), change=y)
            for y, x in alike.items()
        ),
        *(say("design.report.take_out", name=say.news_title(x)) for x in described.taken_out),
    ]


def changes_in_every_language(described: Description) -> Message:
    texts = {x: " ".join(change_sentences(Writer(load_language(x)), described)) for x in LANGUAGES}
    return Message("cell.field", name=InLanguages(texts))


def how_sure(say: Writer, edition: Edition) -> str:
    judged = edition.judged
    if edition.verdict == EditionVerdict.MEETS:
        key = "meets" if len(judged.played) > 1 else "meets_one"
        experts = [say("design.report.experts")] * any(x.has_experts for x in judged.played)
        return " ".join([say(f"design.report.{key}", count=len(judged.played)), *experts])
    if edition.verdict == EditionVerdict.UNCONFIRMED:
        return say("design.report.unconfirmed", tables=say.tables(judged.unplayed, judged.panel))
    if edition.verdict == EditionVerdict.UNCLEAR:
        metrics = [x for x in brief_targets(edition.scenario) if judged.standing(x) != Standing.MET]
        return say("design.report.unclear", measures=say.quoted_metrics(metrics))
    return say("design.report.misses")


def left_missed(say: Writer, edition: Edition) -> list[str]:
    """The scorecard marks targets outside the brief too, so the words must own up to them."""
    brief = brief_targets(edition.scenario)
    metrics = [x for x in edition.judged.with_standing(Standing.MISSED) if x not in brief]
    return [say("design.report.left", measures=say.quoted_metrics(metrics))] if metrics else []


def what_to_print(say: Writer, edition: Edition) -> list[Block]:
    described = edition.described
    changes = amount(say, len(described.cards), described.rules)
    costs = " ".join(map(say.language.worded, costs_in_words(edition)))
    sure = " ".join([how_sure(say, edition), *left_missed(say, edition)])
    return [
        Paragraph(say("design.report.rules_and_cards", changes=changes)),
        Bullets(change_sentences(say, described)),
        Paragraph((Strong(say("design.report.cost")), " ", costs or say("design.report.no_cost"))),
        Paragraph((Strong(say("design.report.sure")), " ", sure)),
    ]


def why_section(
    say: Writer, edition: Edition, *more: Block, folded: Sequence[Block] = ()
) -> Section:
    table = changes_table(edition, changes_in_every_language)
    block, lead = (
        say.table("design_changes", table, ["change", "missed_without"]),
        Strong(say("design.report.without")),
    )
    rows = block.frame[["change", "missed_without"]].fillna(MISSING).itertuples(index=False)
    items = Bullets([(f"{change} ", lead, f" {missed}") for change, missed in rows])
    return say.section("edition", Paragraph(block.caption), items, *more, Folded([block, *folded]))


def command_for(say: Writer, evidence: Evidence, edition: Edition) -> str:
    words = option_words(set=list(edition.changes))
    return evidence.match.command("report", *words, lang=say.language.option)


def advice_in_words(say: Writer, evidence: Evidence, flaw: Flaw) -> str | None:
    """What the proposal does for a flaw. None if that was not measured."""
    if (found := remedied(evidence, flaw)) is None:
        return None
    if flaw.cards:
        after = found.after.times(100) if max(flaw.signs) > 0 else -found.after.times(100)
        return say("design.report.after_edge", value=say.estimate(after))
    is_whole = evidence.edition is not None and not evidence.edition.judged.unplayed
    keys = {Standing.MISSED: "after_missed"} | ({Standing.MET: "after_met"} if is_whole else {})
    value = say.measured(flaw.metric, found.after, 0)
    return say(
        f"design.report.{keys.get(found.standing or Standing.UNCLEAR, 'after')}", value=value
    )
