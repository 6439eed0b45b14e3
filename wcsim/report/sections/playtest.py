"""What to watch when people play: the things that bots cannot settle."""

from collections.abc import Iterator

from wcsim.command_line import command_line
from wcsim.report.document import Block, Bullets, Section
from wcsim.report.sections.real_games import real_games_section
from wcsim.report.sections.writer import Writer
from wcsim.scenario.model.targets import Metric
from wcsim.studies.core.judging import Standing
from wcsim.studies.evidence.digests import doubt_of
from wcsim.studies.evidence.flaws import seldom_bought
from wcsim.studies.evidence.model import Evidence

# Uses per player and game, below which the bots say little about a mechanic.
_RARELY_USED = 0.3
_MOST_CARDS = 8


def playtest_section(say: Writer, evidence: Evidence) -> Section:
    blocks: list[Block] = [
        say.paragraph("text.playtest", bots=say.basis),
        Bullets(list(_questions(say, evidence))),
    ]
    if evidence.playtests:
        blocks.append(real_games_section(say, evidence.playtests))
    return say.section("playtest", *blocks)


def _questions(say: Writer, evidence: Evidence) -> Iterator[str]:
    main, scenario = evidence.main, evidence.match.played
    if scenario.is_stand_in:
        yield say("playtest.board")
    if evidence.match.pace_doubt:
        yield say("playtest.log")
    else:
        command = command_line("playtests", "FILE")
        yield say("playtest.clock", seconds=scenario.analysis.seconds_per_turn, command=command)
    if evidence.can_judge:
        wait = main.interval(Metric.FIRST_OUT_WAIT)
        wait_text, wars = (
            say.measured(each, main.interval(each), doubt_of(evidence, each))
            for each in (Metric.FIRST_OUT_WAIT, Metric.WARS_PER_GAME)
        )
        if wait.low > 0:
            yield say("playtest.first_out", rounds=wait_text)
        yield say("playtest.wars", wars=wars)
        habits = evidence.tables["habits"].groupby("mechanic", sort=False).max()
        rare = habits.index[(habits["available"] > 0) & (habits["used_high"] < _RARELY_USED)]
        if len(rare):
            names = [say.word("mechanic", each) for each in rare]
            yield say("playtest.rare", names=say.listed(names, len(names)))
        if unclear := evidence.judged.with_standing(Standing.UNCLEAR):
            yield say("playtest.unclear", names=say.quoted_metrics(unclear))
    if cards := [name for flaw in evidence.flaws for name in flaw.cards]:
        yield say("playtest.prices", names=say.listed(cards, _MOST_CARDS))
    if seldom := seldom_bought(main):
        yield say("playtest.shunned", names=say.listed(seldom, len(seldom)))
    yield say("playtest.talk")
