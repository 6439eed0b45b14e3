"""What the page may ask for, and within which bounds."""

from functools import partial
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from wcsim.errors import InputError, WcsimError
from wcsim.scenario.overrides.override import Override
from wcsim.scenario.text.cells import read_whole
from wcsim.scenario.text.problems import causes
from wcsim.workbench.bench import Bench
from wcsim.workbench.calls import call, explained
from wcsim.workbench.state import Slip
from wcsim.workbench.studies import STUDIES, Wish

LONGEST_TEXT = 400
Text = Annotated[str, Field(max_length=LONGEST_TEXT)]


class Action(BaseModel):
    """A button's data, or a form's fields."""

    model_config = ConfigDict(extra="forbid", strict=True)

    action: Literal[
        "edit",
        "set",
        "rule",
        "undo",
        "redo",
        "reset",
        "pin",
        "unpin",
        "open",
        "baseline",
        "start",
        "cancel",
        "idea",
        "proposal",
        "dismiss",
    ]
    lang: Literal["en", "de"] = "en"
    key: Text = ""  # of a value, a version or a study
    value: Text = ""
    when: Text = ""
    condition: Text = ""
    cash: Text = ""


def perform(bench: Bench, action: Action) -> bool:
    """False if it was refused. The state then has the slip, to be shown where it was made."""
    with bench.store.lock:
        slip, notice = None, bench.state.notice
        try:
            call(partial(_dispatch, bench, action))
        except InputError as error:
            slip = _slip(action, [each.cause for each in error.problems])
        except ValueError as error:
            slip = _slip(action, causes(error))
        except (WcsimError, OSError) as error:
            slip = _slip(action, [explained(error)])
        news = "" if bench.state.notice is notice else bench.state.notice
        bench.store.update(slip=slip, notice=news, steps=bench.state.steps + 1)
    return slip is None


def _slip(action: Action, found: list[str]) -> Slip:
    place = action.key if action.action in ("edit", "start") else action.action
    return Slip(place, action.value, tuple(dict.fromkeys(found)))


def _dispatch(bench: Bench, action: Action) -> None:
    key, value = action.key, action.value
    match action.action:
        case "edit":
            bench.edit(key, value)
        case "set":
            key, typed = Override.parse(value)
            bench.edit(key, str(typed))
        case "rule":
            bench.edit("house_rules.add", f"{action.when} | {action.condition} | {value}")
        case "undo":
            bench.undo()
        case "redo":
            bench.redo()
        case "reset":
            bench.reset()
        case "pin":
            bench.pin(value)
        case "unpin":
            bench.unpin(key)
        case "open":
            bench.open_version(key)
        case "baseline" if key:
            bench.compare_with_version(key)
        case "baseline" if value == "present":
            bench.compare_with_present()
        case "baseline":
            bench.compare_with(bench.first_baseline)
        case "start" | "cancel" if key not in STUDIES:
            raise ValueError(f"there is no study {key!r}")
        case "start":
            bench.studies.start(key, _wish(action))
        case "cancel":
            bench.studies.cancel(key)
        case "idea":
            bench.try_idea(read_whole(value))
        case "proposal":
            bench.take_proposal()


def _wish(action: Action) -> Wish:
    match action.key, action.value.strip():
        case "tune", most:
            cards = read_whole(most) if most else None
            return Wish(action.lang, max_cards=cards, varies_cash=bool(action.cash))
        case "cards", which:
            return Wish(action.lang, only_changed=which == "changed")
        case "replay", pick if pick:
            return Wish(action.lang, pick=pick)
    return Wish(action.lang)
