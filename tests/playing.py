"""Short ways to play, for tests of everything above the engine."""

from functools import cache

from wcsim.bots.catalogue import line_up
from wcsim.report.language import load_language
from wcsim.report.replay.narration import narrate
from wcsim.report.replay.tables import replay_result
from wcsim.runner.learning.teacher import expert_courses
from wcsim.runner.match import Match
from wcsim.runner.one_game.replay import replay_game
from wcsim.runner.runner import Runner
from wcsim.scenario.files.load import load_scenario
from wcsim.studies.core.playing import play_each


def match(*overrides, scenario="standard", bots="balanced", players=None, seed=1):
    loaded = load_scenario(scenario, overrides, warn=lambda problem: None)
    return Match(scenario=loaded, bots=line_up(bots, players), seed=seed)


@cache
def run(*overrides, games=2000, **options):
    return Runner().play(match(*overrides, **options), games)


def played(table, games, *also, runner=None):
    """The measures of one match."""
    return play_each(runner or Runner(), [table], games, also)[0]


def full_course(table, seed=1):
    return expert_courses(table.but(learning_seed=seed))[0]


def tell(match, number, lang="en"):
    """The result of a replay, and a bot's error if it had one."""
    replay, language = replay_game(match, number), load_language(lang)
    lines = narrate(match.played, replay, language)
    return replay_result(match, replay, lines, language), replay.error


def row(table, **keys):
    """The one row with these values."""
    for column, value in keys.items():
        table = table[table[column] == value]
    (found,) = table.to_dict("records")
    return found
