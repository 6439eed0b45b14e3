"""What a report assumes, and how to make it again."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import pandas as pd

from wcsim.report.document import Block, Command, NotRun, Paragraph, Section, TableBlock
from wcsim.report.sections.writer import Writer
from wcsim.runner.match import Match
from wcsim.scenario.assumptions import Assumption, list_assumptions
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.words import Source
from wcsim.studies.evidence.model import Depth, Evidence
from wcsim.studies.playtests.study import PACE
from wcsim.version import __version__


def not_run(say: Writer, evidence: Evidence, part: str, depth: Depth = Depth.USUAL) -> NotRun:
    """`depth` is the least at which the part is played."""
    thorough = depth == Depth.THOROUGH
    command = evidence.match.command("report", thorough=thorough, lang=say.language.option)
    return NotRun(say(f"not_run.{part}"), command)


def table_of_bots(say: Writer, match: Match) -> str:
    names = Counter(say.word("style", bot.name) for bot in match.bots)
    bots = ", ".join(f"{count} × {name}" for name, count in names.items())
    return say("made.table", players=match.players, bots=bots)


def card_table_paragraph(say: Writer, evidence: Evidence) -> Block:
    """Who played for the prices and mechanics, who may differ from the rest of the report."""
    match = evidence.card_match or evidence.match
    key = "text.named_table" if match.bots_named else "text.learned_table"
    return say.paragraph(key, table=table_of_bots(say, match))


def facts(say: Writer, match: Match, games: int) -> dict[str, Any]:
    """`games`: all that were played for the report."""
    return {
        say("made.version"): __version__,
        say("made.scenario"): match.scenario.name,
        say("made.fingerprint"): match.scenario.fingerprint,
        say("made.players"): table_of_bots(say, match),
        say("made.seed"): str(match.seed),
        say("made.games"): say.language.number(games),
    }


def reproduction(
    say: Writer, known: dict[str, Any], commands: Sequence[str], *more: Block
) -> Section:
    return say.section(
        "reproduce",
        say.paragraph("text.reproduce", fingerprint=say.term("fingerprint")),
        Command("\n".join(commands)),
        *more,
        Paragraph(" · ".join(f"{key}: {value}" for key, value in known.items())),
    )


def setting_help(say: Writer, setting: Assumption) -> str:
    if setting.key.startswith("players."):
        _, players, key = setting.key.split(".", 2)
        general = replace(setting, key=key, help=setting.help.rpartition(", with ")[0])
        return say("text.by_players", help=setting_help(say, general), players=players)
    if setting.key.startswith("news."):
        return say("text.news_copies", number=setting.key.split(".")[1])
    if setting.key.startswith("piles."):
        _, pile, face = setting.key.split(".")
        return say("text.pile", pile=pile.title(), face=face)
    return say.translated(setting.key, setting.help)


def _settings(say: Writer, settings: Sequence[Assumption]) -> pd.DataFrame:
    rows = [(e.key, setting_help(say, e), e.text, e.source.word) for e in settings]
    return pd.DataFrame(rows, columns=["setting", "help", "value", "source"])


def _marked(settings: pd.DataFrame, is_pace_fitted: bool) -> pd.DataFrame:
    is_fitted = settings["setting"].str.endswith(PACE) & is_pace_fitted
    return settings.assign(source=settings["source"].mask(is_fitted, "fitted"))


def settings_table(say: Writer, scenario: Scenario, is_pace_fitted: bool = False) -> TableBlock:
    settings = _settings(say, list_assumptions(scenario))
    return say.based_on("scenario").table("settings", _marked(settings, is_pace_fitted))


def beyond_the_rulebook(say: Writer, scenario: Scenario) -> pd.DataFrame:
    """The settings that the rulebook does not state, with each pile of cards as one."""
    every = list_assumptions(scenario)
    rules = [e for e in every if e.source != Source.RULEBOOK and not e.key.startswith("piles.")]
    frame = _settings(say, rules)
    frame["value"] = [say.word("printed", each) for each in frame["value"]]
    for pile in "leader", "general":
        cards = [each for each in every if each.key.startswith(f"piles.{pile}.")]
        counts = ", ".join(f"{e.value}\u00a0×\u00a0{e.key.rpartition('.')[2]}" for e in cards)
        total, source = sum(e.value for e in cards), max(e.source for e in cards).word
        help_line = say("text.piles", pile=pile.title(), cards=counts)
        frame.loc[len(frame)] = [f"piles.{pile}", help_line, str(total), source]
    return frame


def assumptions_table(say: Writer, scenario: Scenario, is_pace_fitted: bool = False) -> TableBlock:
    frame = _marked(beyond_the_rulebook(say, scenario), is_pace_fitted)
    return say.based_on("scenario").table("assumptions", frame)


def assumptions_section(say: Writer, scenario: Scenario, is_pace_fitted: bool = False) -> Section:
    table = assumptions_table(say, scenario, is_pace_fitted)
    return say.section("assumptions", say.paragraph("text.assumptions"), table)
