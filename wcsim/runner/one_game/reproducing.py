"""The `replay` command for a game of any match, given only if it leads to that very game."""

from wcsim.bots.catalogue import line_up
from wcsim.command_line import option_words
from wcsim.engine.state.choices import Mechanic
from wcsim.errors import InputError
from wcsim.runner.match import DEFAULT_SEED, Match
from wcsim.scenario.diff import list_changes
from wcsim.scenario.files.load import load_scenario
from wcsim.scenario.files.locate import STANDARD
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.overrides.override import Override

_NO_COMMAND = "No replay command gives that game: {}."


def replay_advice(match: Match, number: int, *, is_repeatable: bool) -> str:
    """Studies play changed copies of the match that the user named, so each part is checked."""
    if not is_repeatable:
        return _NO_COMMAND.format(
            "played again, it went differently. A bot depends on global variables or on chance "
            "of its own; use me.memory and me.stream"
        )
    if match.forbidden:
        words = ", ".join(Mechanic(each).word for each in match.forbidden)
        return _NO_COMMAND.format(f"the study had forbidden '{match.bots[0].name}' to use {words}")
    if match.position is not None:
        return _NO_COMMAND.format("it was played on from a real table's position")
    if match.trials:
        return _NO_COMMAND.format("the study had drawn its prices at random")
    if match.is_experiment:
        return _NO_COMMAND.format("the study had left out events, or made choices for the bots")
    if any(bot.learns for bot in match.bots) and not _learned_as_usual(match, number):
        return _NO_COMMAND.format("its bots had learned another version of the scenario first")
    if not _names_its_bots(match):
        return _NO_COMMAND.format("its bots differ from what their names and files now give")
    if (source := source_for(match.scenario, match.source or (STANDARD,))) is None:
        return _NO_COMMAND.format("its scenario differs from what the files now give")
    command = match.but(source=source).command("replay", game=number)
    return f"To see that game:\n  {command}"


def _learned_as_usual(match: Match, number: int) -> bool:
    learned = (bot.learned for bot in match.for_game(number).bots if bot.learns)
    is_usual = all(each and each.is_about(match.scenario, match.players) for each in learned)
    return is_usual and match.learning_seed == DEFAULT_SEED


def _names_its_bots(match: Match) -> bool:
    try:
        named = line_up(match.lineup, match.players)
    except InputError:
        return False
    return all(one.plays_like(other) for one, other in zip(named, match.bots, strict=True))


def source_for(scenario: Scenario, source: tuple[str, ...]) -> tuple[str, ...] | None:
    """The source, with an override for all in which the scenario differs, if that is enough."""
    try:
        found = _load(source)
        # Mortgages and city values may follow from prices and fees, so they come last, if at all.
        for postponed in ((".mortgage", ".value"), ()):
            if changes := [
                Override(change.key, change.new)
                for change in list_changes(found, scenario)
                if not any(part in change.key for part in postponed)
            ]:
                source += tuple(option_words(set=changes))
                found = _load(source)
    except InputError:
        return None
    is_same = found.fingerprint == scenario.fingerprint and found.targets == scenario.targets
    return source if is_same else None


def _load(source: tuple[str, ...]) -> Scenario:
    return load_scenario(source[0], source[2::2], lambda problem: None)
