"""From the argument `scenario`, a name or a loaded one, to its model and to where it came from."""

from collections.abc import Sequence
from pathlib import Path

from wcsim.api.loaded import Scenario, model_of
from wcsim.command_line import option_words
from wcsim.inputs import note_input, note_warning
from wcsim.scenario.files.load import change_scenario, load_scenario
from wcsim.scenario.files.locate import shipped_scenarios
from wcsim.scenario.files.write import Origin, find_origin
from wcsim.scenario.model.scenario import Scenario as Model
from wcsim.scenario.overrides.override import Override
from wcsim.scenario.text.names import fold
from wcsim.scenario.text.problems import Warn

File = str | Path
Source = str | Path | Scenario


def read(
    source: Source, overrides: Sequence[Override | str], warn: Warn, *, warn_again: bool = False
) -> Model:
    """A loaded scenario had its warnings when it was loaded, so it gets only the new ones."""
    if isinstance(source, Scenario):
        for file in source._files:
            note_input(file)
        model = model_of(source)
        changed = change_scenario(model, overrides, warn, warn_again=warn_again)
        kept = () if warn_again else source._warnings
        mended = _mistakes(model) - _mistakes(changed) if kept and overrides else set()
        for warning in (each for each in kept if each.cause not in mended):
            note_warning(warning)
        return changed
    return load_scenario(source, overrides, warn)


def _mistakes(model: Model) -> set[str]:
    found: set[str] = set()
    change_scenario(model, (), lambda warning: found.add(warning.cause), warn_again=True)
    return found


def scenario_word(name: File) -> str:
    """In a command, a folder must look neither like a shipped scenario nor like an option."""
    word = str(name)
    is_shipped = isinstance(name, Path) and fold(word) in map(fold, shipped_scenarios())
    return f"./{word}" if is_shipped or word.startswith("-") else word


def as_named(source: Source, overrides: Sequence[Override | str]) -> tuple[str, ...]:
    """The words of a command that gave this scenario when its files were read."""
    start = source._source if isinstance(source, Scenario) else (scenario_word(source),)
    return (*start, *option_words(set=list(overrides)))


def command_words(
    source: Source, overrides: Sequence[Override | str], model: Model
) -> tuple[str, ...]:
    """The words that give the model now. The files of a loaded scenario may have changed."""
    words = as_named(source, overrides)
    if not isinstance(source, Scenario):
        return words
    from wcsim.runner.one_game.reproducing import source_for

    return source_for(model, words) or (f"<{model.name} as loaded; wcsim.init saves it>",)


def origin_of(source: Source) -> Origin:
    return source._origin if isinstance(source, Scenario) else find_origin(source)
