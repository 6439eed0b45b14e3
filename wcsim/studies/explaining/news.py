"""Which News cards and house rules swing games?"""

import numpy as np
import pandas as pd

from wcsim.engine.state.probes import Group
from wcsim.message import Message
from wcsim.result import put_messages, titled
from wcsim.runner.match import Match
from wcsim.runner.runner import Runner
from wcsim.scenario.model.news import Who
from wcsim.stats.estimates import Array, Interval, mean, share
from wcsim.studies.explaining.estimating import at, covering
from wcsim.studies.explaining.swings import NEWS, Event, Swings, events_of, measure_swings

# An event favours a group if the group's gain is surely at least this part of its swing.
_FAVOURING = 0.1
_GROUPS = (Group.DRAWER, Group.OWNERS, Group.LEADER)
_ESTIMATES = ("swing", "drawer_gain", "leader_gain", "idle", "per_game", "by_model", "by_games")
_SHARES = tuple(name for name in _ESTIMATES if name != "per_game")


def _favours(event: Event, swing: float, gains: dict[Group, Interval]) -> Message:
    """By the model alone, since whole games are too noisy for most of these."""
    if not swing > 0:
        return Message("explain.favours.nobody" if swing == 0 else "explain.favours.unknown")
    least = _FAVOURING * swing
    sure = [group for group, gain in gains.items() if gain.low > least or gain.high < -least]
    if not sure:
        return Message("explain.favours.anybody")
    group = max(sure, key=lambda each: abs(gains[each].value))
    whose, name = group.word, ""
    if group == Group.DRAWER and event.kind != NEWS:
        whose = "player"
    elif group == Group.OWNERS:
        target = event.steps[0].target
        whose, name = "oceans" if target.who == Who.OCEANS else whose, target.name
    return Message(
        f"explain.favours.{whose}.{'up' if gains[group].value > 0 else 'down'}", name=name
    )


def _columns(swings: Swings) -> tuple[dict[str, Interval], list[Message]]:
    def idle(blocks: Array) -> Interval:
        return share(swings.lots(blocks)["idle"], swings.draws(blocks))

    swing, gains = swings.swing, {group: swings.gains(group) for group in _GROUPS}
    estimates = {
        "swing": swing.interval,
        "drawer_gain": gains[Group.DRAWER].interval,
        "leader_gain": gains[Group.LEADER].interval,
        "idle": covering(swings.run, idle),
        "per_game": covering(swings.run, lambda x: mean(swings.draws(x), x["games"])),
        "by_model": swing.by_model,
        "by_games": swing.by_games,
    }
    favours = [
        _favours(event, swing.by_model.value[n], {x: at(gains[x].by_model, n) for x in _GROUPS})
        for n, event in enumerate(swings.events)
    ]
    return estimates, favours


def news_table(runner: Runner, match: Match, games: int) -> tuple[pd.DataFrame, Message]:
    """With its sentence."""
    events, nothing = events_of(match.played), Interval(*np.empty((3, 0)))
    estimates, favours = dict.fromkeys(_ESTIMATES, nothing), list[Message]()
    if events:
        estimates, favours = _columns(measure_swings(runner, match, games))
    table = pd.DataFrame(index=range(len(events)))
    put_messages(table, "title", [each.title for each in events])
    for name, interval in estimates.items():
        table = table.assign(**interval.columns(name))
    put_messages(table, "favours", favours)
    table = table.assign(kind=[x.kind for x in events], number=[x.number for x in events])
    table = table.sort_values("swing", ascending=False, kind="stable")
    answer = _answer(table, events, favours)
    titled(table, "explain_news", shares=_SHARES)
    table.attrs["shown"] = ("title", "swing", "drawer_gain", "favours", "idle")
    table.attrs["hidden"] = ("idle_low", "idle_high")
    return table.reset_index(drop=True), answer


def _answer(table: pd.DataFrame, events: list[Event], favours: list[Message]) -> Message:
    if not (table["swing"] > 0).any():
        return Message("explain.news.none")
    top, swing = table.index[0], 100 * table["swing"].iloc[0]
    values = {"title": events[top].title, "swing": swing, "favours": favours[top]}
    if table["swing"].count() < 3:
        return Message("explain.news.top", **values)
    return Message("explain.news.top_of_many", **values, usual=100 * table["swing"].median())


def news_reason(runner: Runner, match: Match, games: int) -> Message | None:
    """For the metric `news_swing`, which leaves house rules out."""
    table, _ = news_table(runner, match.for_cards(), games)
    cards = table[(table["kind"] == NEWS) & (table["swing"] > 0)]
    if cards.empty:
        return None
    top = cards.iloc[0]
    title, favours = (
        next(each for each in table.attrs["messages"][name] if each == top[name])
        for name in ("title", "favours")
    )
    return Message("explain.news.top", title=title, swing=100 * top["swing"], favours=favours)
