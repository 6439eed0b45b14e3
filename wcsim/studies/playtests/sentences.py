"""What a log shows, in sentences for the terminal, its own page and the report."""

from collections.abc import Iterator, Sequence

import numpy as np

from wcsim.message import Message, counted, joined, linked
from wcsim.option_names import option_name
from wcsim.studies.playtests.calibration import (
    CLEAR_ODDS,
    SHOWN_BY,
    ReadingVerdict,
    can_calibrate,
    family_of,
)
from wcsim.studies.playtests.columns import LENGTHS, Noted
from wcsim.studies.playtests.fit import HUMAN_PACES, Fit, FitVerdict, Reason, wins_by_seat
from wcsim.studies.playtests.log import RealGame
from wcsim.studies.playtests.study import Findings


def verdicts(found: Findings, most_open: int = len(Noted)) -> str:
    """Such as: The model fits: rounds. Cannot tell: minutes, wars."""
    parts = []
    for verdict in FitVerdict.DOES_NOT_FIT, FitVerdict.FITS, FitVerdict.UNCLEAR:
        names = [each.noted for each in found.with_verdict(verdict)]
        if verdict == FitVerdict.UNCLEAR and len(names) > most_open:
            parts.append(Message("real.verdict.many_unclear", count=len(names)))
        elif names:
            parts.append(Message(f"real.verdict.{verdict.name.lower()}", names=names))
    return joined(parts)


def about_fit(found: Findings) -> Iterator[str]:
    versions = list(dict.fromkeys(each.version.name for each in found.played))
    bots = list(dict.fromkeys(each.name for each in found.match.bots))
    yield counted("real.games", len(found.played), versions=versions, bots=bots)
    yield from _about_choice(found)
    yield verdicts(found)
    misfits = found.with_verdict(FitVerdict.DOES_NOT_FIT)
    for reason in dict.fromkeys(each.reason for each in misfits):
        yield misfit(*(each for each in misfits if each.reason == reason))
    if misfits and found.calibration.family_odds > CLEAR_ODDS:
        is_family = family_of(found.match) in found.match.bots
        if is_family or not found.match.bots_named:
            yield Message("real.other_habits")
        else:
            yield Message("real.family", option=option_name("bots"))
    if needs := {x.noted: x.more_games for x in found.fits if x.more_games is not None}:
        soonest = min(needs, key=lambda each: (each not in LENGTHS, needs[each]))
        yield counted("real.more", needs[soonest], name=soonest)


def _about_choice(found: Findings) -> Iterator[str]:
    choice = found.choice
    if choice.is_tie:
        yield Message("real.table.tie", bots=[choice.best, *choice.rivals])
    elif len(choice.tried) > 1:
        key = "nearest" if choice.is_rejected else "best"
        yield Message(f"real.table.{key}", bots=list(choice.tried), best=choice.best)
        if choice.rivals:
            yield Message("real.table.rivals", bots=list(choice.rivals))


def misfit(fit: Fit, *alike: Fit) -> Message:
    if fit.reason != Reason.SEAT:
        return Message(f"real.misfit.{fit.reason}", names=[x.noted for x in (fit, *alike)])
    seats = wins_by_seat(fit.placed)
    seat = int(np.argmin([chances[wins:].sum() for wins, chances in seats]))
    wins, chances = seats[seat]
    expected = float(chances @ np.arange(len(chances)))
    return Message(
        "real.misfit.seat", seat=seat + 1, wins=wins, games=len(chances) - 1, expected=expected
    )


def about_pace(found: Findings) -> Iterator[str]:
    pace, before = found.pace, found.match.played.analysis.seconds_per_turn
    if pace is None:
        has_minutes = any(each.game.minutes for each in found.played)
        yield Message("real.pace.open" if has_minutes else "real.pace.none", seconds=before)
        return
    value, low, high = pace.seconds
    against = "real.pace.agrees" if low <= before <= high else "real.pace.differs"
    parts = [Message("real.pace.fitted", value=value, low=low, high=high)]
    parts.append(Message(against, seconds=before))
    if len(pace.misses):
        new, old = pace.misses.mean(axis=0)
        parts.append(Message("real.pace.left_out", new=new, old=old))
    yield joined(parts)
    if pace.undated == pace.games > 1:
        yield Message("real.pace.undated")
    if not pace.with_rounds:
        yield Message("real.pace.minutes_alone")
    elif pace.with_rounds < pace.games:
        yield counted("real.pace.some_alone", pace.games - pace.with_rounds)
    if pace.with_rounds:
        is_tested = not np.isnan(found.fits[0].rank.value)
        yield Message("real.pace.tested" if is_tested else "real.pace.no_evidence")
    if pace.with_rounds and not HUMAN_PACES[0] <= value <= HUMAN_PACES[1]:
        yield Message("real.pace.inhuman")


def about_play(found: Findings) -> Iterator[str]:
    """The readings and habits."""
    calibration = found.calibration
    if not can_calibrate(found.pairs) or not calibration.readings:
        yield Message("real.too_little")
        return
    if not calibration.is_explained:
        yield Message("real.unexplained")
        return
    unlikely = [x.label for x in calibration.readings if x.verdict == ReadingVerdict.UNLIKELY]
    if favoured := calibration.favoured:
        option = option_name("set", favoured.label)
        yield Message("real.reading.favoured", reading=favoured.label, option=option)
    elif unlikely:
        yield Message("real.reading.unlikely", readings=unlikely)
    else:
        yield Message("real.reading.none")
    if fitted := calibration.fitted:
        habits = [Message(f"real.habit.{name}", share=x.value) for name, x in fitted.items()]
        yield Message("real.habits.fitted", habits=linked("list.and", habits))
    elif calibration.habits:
        yield Message("real.habits.no_better")
    elif calibration.family_odds < 1 / CLEAR_ODDS:
        yield Message("real.habits.no_need")
    elif not calibration.is_like_family:
        yield Message("real.habits.unlike")
    else:
        yield Message("real.habits.open", names=list(SHOWN_BY.values()))


def _has_skipped(fit: Fit, games: Sequence[RealGame]) -> bool:
    """Beyond what the notes on the pace and on games broken off have said."""
    compared = (x for x in games if fit.noted in LENGTHS or not x.is_broken_off)
    cells = sum(fit.noted in each.values for each in compared)
    return fit.noted != Noted.MINUTES and cells > len(fit.placed)


def cautions(found: Findings) -> Iterator[str]:
    """On what was not compared as it stands in the log."""
    games = [each.game for each in found.played]
    yield from found.left_out
    if any(each.is_timed for each in found.played):
        yield Message("real.timed")
    if broken := sum(each.is_broken_off for each in games):
        yield counted("real.broken_off", broken)
    if skipped := [fit.noted for fit in found.fits if _has_skipped(fit, games)]:
        yield Message("real.not_compared", names=skipped)
    for fit in found.fits:
        if rows := [each.pair.game.row for each in fit.placed if each.is_far_off]:
            yield counted("real.far_off", len(rows), rows=rows, name=fit.noted)
    unfinished = float(np.mean([1 - each.simulated.is_finished.mean() for each in found.pairs]))
    if unfinished > 0.05:
        yield Message("real.capped", share=unfinished)


def notes_of(found: Findings) -> list[str]:
    return [
        joined(about_fit(found)),
        joined(about_pace(found)),
        joined(about_play(found)),
        *cautions(found),
        *found.board_notes,
    ]
