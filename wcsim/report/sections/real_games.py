"""Real games among simulated ones: the page of `playtests`, and its section in a report."""

from collections.abc import Iterable

import numpy as np

from wcsim.report.charts import Axis, Dots, Estimates, Strip, Strips
from wcsim.report.document import (
    Block,
    Bullets,
    Chart,
    Document,
    Paragraph,
    Section,
    Status,
    TrustBox,
    Verdict,
)
from wcsim.report.language import Language
from wcsim.report.sections import provenance
from wcsim.report.sections.writer import Writer
from wcsim.result import Result
from wcsim.stats.estimates import ALPHA
from wcsim.studies.playtests import sentences
from wcsim.studies.playtests.columns import Noted
from wcsim.studies.playtests.fit import Fit, FitVerdict, Reason, wins_by_seat
from wcsim.studies.playtests.ranks import Placed
from wcsim.studies.playtests.study import Findings
from wcsim.studies.playtests.tables import fit_table


def real_games_report(
    language: Language, found: Findings, result: Result, command: str
) -> Document:
    say, scenario = Writer(language), found.match.scenario
    bots = say.listed(dict.fromkeys(say.word("style", each.name) for each in found.match.bots))
    cautions = [*map(language.worded, (*found.board_notes, *sentences.cautions(found)))]
    cautions += [say("real.one_group"), say("trust.not_modelled")]
    summary: list[Block] = [
        Verdict(_worded(say, sentences.about_fit(found)), _status(found)),
        say.table("fit", result["fit"]),
        Bullets([_worded(say, x(found)) for x in (sentences.about_pace, sentences.about_play)]),
        TrustBox(cautions),
    ]
    sections = [say.section("among", *_charts(say, found))]
    names = [name for name in ("calibration", "forecasts", "readings") if len(result[name])]
    if names:
        sections.append(say.section("calibrated", *(say.table(x, result[x]) for x in names)))
    known = provenance.facts(say, found.match, result.meta["games"]) | {say("made.players"): bots}
    sections.append(provenance.reproduction(say, known, [command]))
    return Document(
        say("title.playtests", name=scenario.name),
        f"World Control · {say.games(len(found.played))}",
        language,
        summary,
        sections,
        known | {say("made.command"): command},
        data=[say.table("real_games", result["games"])],
        workbook_notes=cautions,
    )


def real_games_section(say: Writer, found: Findings) -> Section:
    """For a balance report."""
    return say.section(
        "among",
        Paragraph(_worded(say, sentences.about_fit(found))),
        say.table("fit", fit_table(found.fits)),
        Paragraph(_worded(say, [*sentences.about_pace(found), *sentences.cautions(found)])),
        *_charts(say, found),
    )


def _worded(say: Writer, messages: Iterable[str]) -> str:
    return " ".join(map(say.language.worded, messages))


def _status(found: Findings) -> Status:
    if found.with_verdict(FitVerdict.DOES_NOT_FIT):
        return Status.MISSED
    tested = {each.verdict for each in found.fits if each.reason != Reason.SETS_PACE}
    return Status.MET if tested == {FitVerdict.FITS} else Status.UNCLEAR


def _charts(say: Writer, found: Findings) -> list[Chart]:
    several = len({each.simulated.match.scenario.name for each in found.pairs}) > 1
    return [
        _seats_chart(say, fit) if fit.noted == Noted.WINNER_SEAT else _chart(say, fit, several)
        for fit in found.fits
        if fit.placed
    ]


def _title(say: Writer, fit: Fit) -> str:
    if fit.verdict == FitVerdict.DOES_NOT_FIT:
        return say.language.worded(sentences.misfit(fit)).rstrip(".")
    claim = "sets_pace" if fit.reason == Reason.SETS_PACE else fit.verdict.name.lower()
    return say(f"charts.among.{claim}", name=fit.noted)


def _chart(say: Writer, fit: Fit, with_versions: bool) -> Chart:
    is_share, groups = fit.noted == Noted.FIRST_OUT_AFTER, dict[object, list[Placed]]()
    for each in sorted(fit.placed, key=lambda each: each.pair.game.players):
        groups.setdefault(each.pair.simulated, []).append(each)

    def unit(each: Placed) -> float:
        return each.pair.game.values[Noted.MINUTES] if is_share else 1

    rows = []
    for group in groups.values():
        match = group[0].pair.simulated.match
        form = "real.row.version" if with_versions else "real.row.players"
        rows.append(
            Strip(
                say(form, players=match.players, version=match.scenario.name),
                group[0].quantiles / unit(group[0]),
                [x.value / unit(x) for x in group if not x.pair.game.is_broken_off],
                [x.value for x in group if x.pair.game.is_broken_off],
            )
        )
    axis = Axis(say(f"real.axis.{fit.noted}"), share=is_share, whole=not is_share)
    keys = say("real.key.most"), say("real.key.half"), say("real.key.real"), say("real.key.broken")
    title = _title(say, fit)
    alt = f"{say('charts.among.alt')} {title}"
    return Chart(title, alt, Strips(rows, axis, keys), say("charts.among.caption"))


def _seats_chart(say: Writer, fit: Fit) -> Chart:
    seats = wins_by_seat(fit.placed)
    means = [chances @ np.arange(len(chances)) for _, chances in seats]
    ends = np.array([x.cumsum().searchsorted([ALPHA / 2, 1 - ALPHA / 2]) for _, x in seats])
    plot = Dots(
        [say("real.row.seat", seat=seat + 1) for seat in range(len(seats))],
        [
            Estimates(say("real.key.expected"), means, ends[:, 0], ends[:, 1]),
            Estimates(say("real.key.wins"), [wins for wins, _ in seats]),
        ],
        Axis(say("real.axis.winner_seat"), whole=True),
    )
    title = _title(say, fit)
    return Chart(title, f"{say('charts.among.alt_seats')} {title}", plot)
