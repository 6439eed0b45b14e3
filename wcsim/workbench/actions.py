"""What the page may ask for, and within which bounds."""

from functools import partial
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from wcsim.errors import WcsimError
from wcsim.scenario.overrides.override import Override
from wcsim.scenario.overrides.player_keys import GENERAL
from wcsim.scenario.text.cells import read_whole
from wcsim.workbench.bench import Bench
from wcsim.workbench.calls import call, causes_of
from wcsim.workbench.draft.work import gone
from wcsim.workbench.studies import STUDIES, Wish

LONGEST_TEXT = 400
Text = Annotated[str, Field(max_length=LONGEST_TEXT)]
# What a form's refusal says stays beside the form, until that is sent again.
_FORMS = ("set", "rule", "by_players", "pin", "start")
BUTTONS = "buttons"


class Action(BaseModel):
    """A button's data, or a form's fields."""

    model_config = ConfigDict(extra="forbid", strict=True)

    action: Literal[
        "edit",
        "dismiss",
        "release",
        "set",
        "by_players",
        "for_all_counts",
        "rule",
        "remove_rule",
        "mine",
        "theirs",
        "drop",
        "undo",
        "redo",
        "reset",
        "pin",
        "unpin",
        "open",
        "baseline",
        "start",
        "cancel",
        "ideas",
        "design",
        "do_without",
    ]
    lang: Literal["en", "de"] = "en"
    key: Text = ""  # an address in the draft, a version's folder, a study, or one run of it
    value: Text = ""
    when: Text = ""
    condition: Text = ""
    rules: Text = ""
    setting: Text = ""
    players: Text = ""


def perform(bench: Bench, action: Action) -> bool:
    """False if it was refused. The state then has the cause, to be shown where it arose."""
    with bench.store.lock:
        found, notice = list[str](), bench.state.notice
        try:
            bench.catch_up()
            call(partial(_dispatch, bench, action))
        except (ValueError, WcsimError, OSError) as error:
            found = causes_of(error)
        state, place = bench.state, _place(action)
        refusals = {x: said for x, said in state.refusals.items() if x not in (place, BUTTONS)}
        if found and not (action.action == "edit" and state.work.has_cell(action.key)):
            refusals[place] = tuple(found)
        news = "" if state.notice is notice else state.notice
        bench.store.update(refusals=refusals, notice=news, steps=state.steps + 1)
    return not found


def _place(action: Action) -> str:
    if action.action == "start" and action.key in STUDIES:
        return action.key
    return action.action if action.action in _FORMS else BUTTONS


def _dispatch(bench: Bench, action: Action) -> None:
    key, value, work = action.key, action.value, bench.state.work
    match action.action:
        case "edit":
            bench.edit(key, value)
        case "dismiss":
            bench.dismiss(key)
        case "release":
            bench.release(key)
        case "set":
            bench.set(Override.parse(value))
        case "by_players":
            bench.set_for_players(action.players, action.setting, value)
        case "for_all_counts":
            bench.set(Override(work.key(key), GENERAL))
        case "rule":
            bench.set(Override("house_rules.add", f"{action.when} | {action.condition} | {value}"))
        case "remove_rule":
            bench.remove_rule(key)
        case "mine" | "theirs":
            bench.decide(key, keeps_own=action.action == "mine")
        case "drop":
            bench.drop_aside(key)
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
        case "baseline":
            bench.compare_with(work.played if value == "present" else work.base)
        case "start" | "cancel" if key not in STUDIES:
            raise gone()
        case "start":
            bench.studies.start(key, _wish(action))
            bench.write()  # its finding will name things by the ids in this history
        case "cancel":
            bench.studies.cancel(key)
        case "ideas" | "design":
            bench.take_over(action.action, key, read_whole(value))
        case "do_without":
            bench.do_without_files()


def _wish(action: Action) -> Wish:
    match action.key, action.value.strip():
        case "design", cards:
            typed = {"max_rules": action.rules.strip(), "max_cards": cards}
            most: dict[str, Any] = {name: read_whole(x) for name, x in typed.items() if x}
            return Wish(action.lang, **most)
        case "cards", which:
            return Wish(action.lang, only_changed=which == "changed")
        case "replay", pick if pick:
            return Wish(action.lang, pick=pick)
    return Wish(action.lang)
