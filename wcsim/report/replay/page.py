"""A game to watch, as one HTML file that needs no network."""

import json
from base64 import b64encode
from collections.abc import Iterator, Sequence
from hashlib import sha256
from importlib.resources import files
from typing import Any, NamedTuple

from markupsafe import Markup

from wcsim.bots.spec import Learned
from wcsim.engine.state.tally import Ending
from wcsim.report.board_view import board_view
from wcsim.report.html import templates
from wcsim.report.language import Language
from wcsim.report.replay.narration import Line
from wcsim.report.replay.sentences import Sentences
from wcsim.report.replay.summary import summary
from wcsim.report.replay.timeline import Timeline
from wcsim.report.replay.turning_points import LEAST_SWING, turning_points
from wcsim.runner.match import Match
from wcsim.runner.one_game.replay import Replay
from wcsim.runner.one_game.watching import Step
from wcsim.runner.simulator import judge_of
from wcsim.scenario.model.words import WILD, Stoxx
from wcsim.scenario.rule_words import rules_in_words
from wcsim.version import __version__

_STYLES = ("report.css", "board.css", "replay.css")
_SCRIPTS = ("board.js", "curves.js", "replay.js")


class Watched(NamedTuple):
    match: Match
    replay: Replay
    steps: Sequence[Step]
    lines: Sequence[Line]  # in the page's language


def content_policy() -> str:
    """Allows the page its own style and script, and nothing else."""
    style, script = (
        b64encode(sha256(_joined(names).encode()).digest()).decode()
        for names in (_STYLES, _SCRIPTS)
    )
    return (
        f"default-src 'none'; img-src data:; style-src 'sha256-{style}'; "
        f"script-src 'sha256-{script}'; base-uri 'none'; form-action 'none'"
    )


def replay_page(game: Watched, language: Language, notes: Sequence[str], command: str) -> bytes:
    match, replay, text = game.match, game.replay, language.text
    words = Sentences(match.played, language)
    timeline = Timeline(replay, game.lines, words)
    labels = language.entries("watch")
    bots = [language.word("style", bot.name) for bot in replay.bots]
    data = timeline.data(game.steps) | {
        "board": board_view(match.played, language),
        "seats": [{"name": words.name(seat), "bot": bot} for seat, bot in enumerate(bots)],
        "winners": [] if replay.outcome.ending == Ending.UNFINISHED else replay.winners,
        "points": list(_points(game, timeline, words)),
        "stoxx": [language.word("stoxx", each.word) for each in Stoxx],
        "wild": WILD,
        "has_pot": match.played.house.jackpot,
        "labels": labels,
    }
    judge = judge_of(match)
    view = {
        "language": language.code,
        "title": text("watch.title", number=replay.outcome.number),
        "subtitle": text(
            "watch.subtitle", name=match.scenario.name, players=match.players, seed=match.seed
        ),
        "summary": list(map(language.worded, summary(match.played, replay).values())),
        "notes": list(map(language.worded, notes)),
        "rules": list(map(language.worded, rules_in_words(match.played))),
        "about_chances": _about_chances(judge.learned if judge else None, language),
        "about_bots": [text(f"watch.about.{kind}") for kind in _kinds(replay)],
        "command": command,
        "labels": labels,
        "generator": f"wcsim {__version__}",
        "policy": content_policy(),
        "style": Markup(_joined(_STYLES)),
        "script": Markup(_joined(_SCRIPTS)),
        "data": _embedded(data),
    }
    return templates().get_template("replay.html").render(view).encode(errors="replace")


def _joined(names: Sequence[str]) -> str:
    folder = files("wcsim.report") / "templates"
    return "".join((folder / name).read_text(encoding="utf-8") for name in names)


def _embedded(data: object) -> Markup:
    """Without a `<`, no name can end the element that holds the data."""
    text = json.dumps(data, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
    return Markup(text.replace("<", "\\u003c"))


def _points(game: Watched, timeline: Timeline, words: Sentences) -> Iterator[dict[str, Any]]:
    """The round cap's verdict on an unfinished game is no turn of events."""
    is_cut = game.replay.outcome.ending == Ending.UNFINISHED
    language, steps = words.language, game.steps[:-1] if is_cut else game.steps
    for point in turning_points([step.chances for step in steps]):
        before, after = (language.percent(x, 0) for x in (point.before, point.after))
        player = words.name(point.seat)
        swing = language.text("watch.swing", player=player, before=before, after=after)
        headline = timeline.headline(point.step)
        yield {"step": point.step, "swing": swing, "text": headline.sentence if headline else ""}


def _about_chances(learned: Learned | None, language: Language) -> str:
    if learned is None:
        return language.text("watch.about.no_chances")
    values = {"turns": learned.turns, "players": learned.players, "swing": 100 * LEAST_SWING}
    return language.text("watch.about.chances", **values)


def _kinds(replay: Replay) -> list[str]:
    """The heuristic's worths stand behind three other bots, so they are explained with those."""
    kinds = ["plugin" if bot.plugin else bot.kind for bot in replay.bots]
    uses_worths = {"family", "learned", "lookahead"}.intersection(kinds)
    return list(dict.fromkeys(["heuristic"] * bool(uses_worths) + kinds))
