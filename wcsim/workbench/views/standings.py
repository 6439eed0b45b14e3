"""How each target stands, as the judge has it. A tick needs every table of the brief."""

from collections.abc import Iterable

from wcsim.report.sections.scorecard import status_of
from wcsim.report.sections.writer import Writer
from wcsim.scenario.model.targets import Metric, by_story
from wcsim.studies.core.judging import Assessment, Standing
from wcsim.studies.core.panel import tables_in_words
from wcsim.workbench.state import Compared, Stage

SO_FAR = "so_far"


def judge_of(score: Compared) -> Assessment:
    assert score.look is not None
    return score.look.judged


def targets_of(score: Compared) -> list[Metric]:
    return by_story(judge_of(score).targets)


def standings(score: Compared, metrics: Iterable[Metric], players: int = 0) -> list[Standing]:
    """At the tables that were played, or those of one count. What is measured last is open."""
    judged = judge_of(score)
    judged = judged.only(each for each in judged.played if players in (0, each.players))
    found = map(judged.standing, metrics)
    is_over = score.done == Stage.EXPERTS
    return [x if is_over or x != Standing.NOT_MEASURED else Standing.UNCLEAR for x in found]


def mark(score: Compared, metrics: Iterable[Metric], players: int = 0) -> str:
    """For these targets together."""
    status = status_of(standings(score, metrics, players)).value
    is_open = any(players in (0, each.players) for each in judge_of(score).unplayed)
    return SO_FAR if is_open and status == Standing.MET else status


def missed_with(say: Writer, score: Compared, metric: Metric) -> str:
    """Empty if nobody misses it, or everybody who has played."""
    judged = judge_of(score)
    tables = judged.missed_with(metric)
    return say.language.worded(tables_in_words(tables)) if len(tables) < len(judged.played) else ""


def still_to_play(say: Writer, score: Compared) -> str:
    kinds = list(dict.fromkeys(each.bots for each in judge_of(score).unplayed))
    return say.bots(kinds) if kinds else ""
