"""Causes to plant on any board, which `explain` must then find."""

from wcsim.bots.catalogue import line_up
from wcsim.runner.match import Match
from wcsim.scenario.model.words import Kind
from wcsim.scenario.overrides.apply import apply_overrides


def planted(scenario, changes, bots="learned"):
    return Match(scenario=apply_overrides(scenario, changes), bots=line_up(bots, 4))


def cities_of(scenario):
    return [field for field in scenario.board if field.kind == Kind.CITY]


def news(scenario):
    """An overpowered card, and a blank one."""
    return [
        f"news.add=Windfall | drawer +{scenario.start.cash}b; drawer +10 corpz | 1",
        "news.add=Blank | nothing | 1",
    ]


def dead_reward():
    return ["bonus.corpz=0"]


def middle_city(scenario):
    return cities_of(scenario)[len(cities_of(scenario)) // 2]


def high_fees(scenario):
    """The card, and its changes."""
    name = middle_city(scenario).name
    return name, [f"cities.{name}.fees=300%", f"cities.{name}.price=30%"]


def busy_place(scenario):
    """The card stays as it is, but players are often put down a full roll before it."""
    city = middle_city(scenario)
    before = (city.position - scenario.rules.move_die) % len(scenario.board)
    return city.name, [f"house_rules.add=turn starts | d4 = 1 | moves to field {before}"]


def large_bonus(scenario):
    return [f"bonus.cash={scenario.start.cash}"]
