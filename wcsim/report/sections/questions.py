"""The open readings of the rulebook on which most hangs. The owner of a box can settle them."""

from typing import NamedTuple

from wcsim.report.document import TrustBox
from wcsim.report.prose import Prose, Strong
from wcsim.report.sections.writer import Writer
from wcsim.scenario.model.targets import SHARES, Metric
from wcsim.scenario.model.words import Source
from wcsim.scenario.text.catalog import SETTINGS
from wcsim.studies.comparing.variations import READINGS, Variation, Varied
from wcsim.studies.core.contrast import contrast
from wcsim.studies.core.playing import Played
from wcsim.studies.evidence.model import Evidence

_FEWEST, _MOST = 2, 3
# The first of them that moves is the one to tell.
_TOLD = (Metric.MEDIAN_MINUTES, Metric.FINISHED_SHARE, Metric.WARS_PER_GAME, Metric.CITIES_UNBOUGHT)


class Stake(NamedTuple):
    weight: float
    reading: Variation
    moved: Metric | None


def _stake(main: Played, other: Played, reading: Variation, checks: int) -> Stake:
    for rank, metric in enumerate(_TOLD):
        found = contrast(main, other, metric, checks * len(_TOLD))
        scale = 1 if metric in SHARES else main.interval(metric).value
        if found.is_noticed:
            size = min(abs(found.shown.value) / max(scale, 1), 0.9)
            return Stake(len(_TOLD) - rank + size, reading, metric)
    return Stake(0, reading, None)


def _stakes(evidence: Evidence) -> list[Stake]:
    """The largest first, and one for each setting that the designer has not settled."""
    main, varied = evidence.main, evidence.varied.get(evidence.main.table, {})
    fragile, found = evidence.fragile_targets(), dict[str, Stake]()
    stakes = [
        _stake(main, x, at, len(varied)) for at, x in varied.items() if at.kind == Varied.READING
    ]
    for stake in sorted(stakes, key=lambda each: (each.reading not in fragile, -each.weight)):
        key = READINGS[stake.reading.value].key
        if SETTINGS[key].source_in(main.match.played) != Source.DESIGNER:
            found.setdefault(key, stake)
    telling = sum(bool(each.moved) or each.reading in fragile for each in found.values())
    return list(found.values())[: min(max(telling, _FEWEST), _MOST)]


def _question(say: Writer, evidence: Evidence, stake: Stake) -> Prose:
    other = evidence.varied[evidence.main.table][stake.reading]
    parts = [say(f"question.if.{stake.reading.value}")]
    if metric := stake.moved:
        sides = [each.interval(metric) for each in (evidence.main, other)]
        doubt = abs(sides[1].value - sides[0].value)
        old = say.figure(metric, sides[0].value, say.digits(metric, doubt, sides[0].value))
        parts.append(
            say(f"question.moves.{metric}", old=old, new=say.measured(metric, sides[1], doubt))
        )
    else:
        parts.append(say("question.moves.nothing"))
    if missed := evidence.fragile_targets().get(stake.reading):
        parts.append(say("remedy.broken", measures=say.quoted_metrics(missed)))
    return Strong(say(f"question.ask.{READINGS[stake.reading.value].key}")), " " + " ".join(parts)


def questions_box(say: Writer, evidence: Evidence) -> TrustBox | None:
    items = [_question(say, evidence, stake) for stake in _stakes(evidence)]
    return TrustBox(items, say("label.questions")) if items else None
