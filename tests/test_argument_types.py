"""A wrong type is refused by name, before anything is played or written."""

import inspect
from decimal import Decimal

import numpy as np
import pytest

import wcsim
from wcsim.api.options import PlayOptions
from wcsim.api.values import overrides_of
from wcsim.scenario.overrides.override import Override

NEEDED = {
    "scenarios": "standard",
    "topic": "combat",
    "vary": "start.cash=900",
    **dict.fromkeys(["out", "folder", "file", "run"], "x.toml"),
}


def arguments():
    for name in wcsim.__all__:
        if inspect.isfunction(function := getattr(wcsim, name)):
            for each in inspect.signature(function).parameters:
                yield from (
                    (name, x)
                    for x in (PlayOptions.__annotations__ if each == "options" else [each])
                )


def refusal(name, **given):
    function = getattr(wcsim, name)
    parameters = inspect.signature(function).parameters.values()
    needed = {
        x.name: NEEDED[x.name] for x in parameters if x.default is x.empty and x.name != "options"
    }
    with pytest.raises(wcsim.InputError) as caught:
        function(**needed | given)
    return caught.value


@pytest.fixture(autouse=True)
def nothing_is_written(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    yield
    assert list(tmp_path.iterdir()) == []


def test_every_argument_of_every_function_is_checked():
    for name, argument in arguments():
        for value in object(), [object()], b"x", 2j:
            (problem,) = refusal(name, **{argument: value}).problems
            assert (problem.place, problem.cause[:6]) == (argument, "needs "), name


@pytest.mark.parametrize(
    ("name", "given", "message"),
    [
        ("simulate", {"games": True}, "games: needs a whole number, not the bool True"),
        ("simulate", {"seed": "7"}, "seed: needs a whole number, not the text '7'"),
        ("simulate", {"games": float("inf")}, "games: needs a whole number"),
        ("simulate", {"precision": True}, "precision: needs a number"),
        ("simulate", {"scenario": 3}, "scenario: needs a name, a path or a scenario"),
        ("simulate", {"scenario": None}, "not None"),
        ("simulate", {"out": 3}, "out: needs a path, not the int 3"),
        ("simulate", {"force": "no"}, "force: needs True or False, not the text 'no'"),
        ("simulate", {"bots": {"balanced": 3, "warlord": 1}}, "a list with a name per player"),
        ("tournament", {"bots": {"balanced", "warlord"}}, "a list with a name per player"),
        ("globe", {"bots": {"random": 2}}, "a list with a name per player"),
        ("globe", {"depth": True}, "depth: needs a whole number"),
        ("simulate", {"progress": lambda share: None}, "but this one takes (share)"),
        ("simulate", {"cancel": True}, "cancel: needs a threading.Event"),
        ("show", {"run": wcsim.load()}, "run: needs a path"),
        ("check", {"set": {1: 2}}, "set: needs texts as its keys"),
        ("check", {"set": {"start.cash": True}}, "'True' is not a whole number"),
        ("check", {"set": {"start.cash": [1, 2]}}, "is not a whole number"),
        ("check", {"set": {"start.cash": None}}, "is not a whole number"),
        ("check", {"set": {"start.cash": 1.3}}, "for a factor, write 130%"),
        ("check", {"set": {"oceans.fees": {1, 2, 3, 4}}}, "set 'oceans.fees': needs a number"),
        ("check", {"set": {"cities.cairo.region": True}}, "is not a text"),
        ("check", {"set": {"targets.seat_gap": (0, 0.1, 0.2)}}, "needs two ends"),
        ("check", {"set": {"targets.seat_gap": (False, True)}}, "is not a number"),
        ("batch", {"set": {"start": {"cash": 5}}}, "set 'start': needs a number"),
        ("sweep", {"vary": {"start.cash": []}}, "has no values to try"),
        ("sweep", {"metrics": []}, "metrics: name at least one"),
    ],
)
def test_the_cause_is_named(name, given, message):
    assert message in str(refusal(name, **given))


def test_all_wrong_types_are_listed_at_once():
    problems = refusal("simulate", games="many", force="yes").problems
    assert {each.place for each in problems} == {"games", "force"}


def test_an_unknown_keyword_is_a_type_error_as_in_any_function():
    with pytest.raises(TypeError, match="unexpected keyword argument 'gmaes'"):
        wcsim.simulate(gmaes=5)


def test_values_reach_the_scenario_without_being_parsed(monkeypatch):
    monkeypatch.setattr(Override, "parse", None)
    given = {"cities.cairo.region": "'A=B'", "rules.craps": np.True_, "start.cash": Decimal(900)}
    assert overrides_of(given) == list(zip(given, ["'A=B'", True, 900], strict=True))
    assert "'A=B'" in wcsim.check(set=given)["board"]["region"].tolist()
    fees = [(10, 20, 30, 40), (50, 60, 70, 80)]
    swept = wcsim.sweep(vary={"oceans.fees": fees}, games=2)["sweep"]
    assert swept["oceans.fees"].tolist() == ["10; 20; 30; 40", "50; 60; 70; 80"]
