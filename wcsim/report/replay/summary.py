"""A game in five lines."""

from collections.abc import Iterator

from wcsim.engine.state.choices import NOBODY
from wcsim.engine.state.events import Event
from wcsim.engine.state.tally import Ending
from wcsim.message import Message, counted, joined
from wcsim.report.board_view import field_name
from wcsim.report.replay.facts import ARRIVALS
from wcsim.runner.one_game.replay import Happening, Replay, Turn
from wcsim.scenario.model.scenario import Scenario


def summary(scenario: Scenario, replay: Replay) -> dict[str, str]:
    """Messages, by their topic."""
    return {
        "result": _result(scenario, replay),
        "lead": _lead(replay),
        "wars": _wars(replay),
        "bill": _bill(scenario, replay),
        "out": _out(replay),
    }


def _say(key: str, /, **values: object) -> Message:
    return Message(f"game_summary.{key}", **values)


def _name(seat: int) -> Message:
    return Message("told.bank") if seat == NOBODY else Message("told.seat", number=seat + 1)


def _events(replay: Replay, event: Event) -> Iterator[tuple[Turn, Happening]]:
    return ((turn, x) for turn in replay.turns for x in turn.happenings if x.event is event)


def _result(scenario: Scenario, replay: Replay) -> str:
    if replay.error is not None:
        return _say("fault", round=replay.turns[-1].round)
    outcome = replay.outcome
    minutes = max(round(outcome.turns * scenario.analysis.seconds_per_turn / 60), 1)
    length = _say(
        "length",
        rounds=counted("game_summary.rounds", outcome.rounds),
        minutes=counted("game_summary.minutes", minutes),
        seconds=scenario.analysis.seconds_per_turn,
    )
    winners = [_say("player", player=_name(x), bot=replay.bots[x].name) for x in replay.winners]
    key = Ending(outcome.ending).word + "_tie" * (len(winners) > 1)
    return _say(key, winner=winners, length=length)


def _lead(replay: Replay) -> str:
    """By portfolio, after each whole round but the last."""
    if len(replay.winners) != 1:
        return _say("no_winner")
    (winner,) = replay.winners
    starts = {turn.round - 1: turn.portfolios for turn in reversed(replay.turns) if turn.round > 1}
    behind = {
        number: values
        for number, values in sorted(starts.items())
        if values[winner] < max(values.values())
    }
    if not behind:
        return _say("never_behind", player=_name(winner))
    worst = min(behind, key=lambda x: behind[x][winner] / max(*behind[x].values(), 1))
    values = behind[worst]
    leader = max(values, key=values.__getitem__)
    low = _say(
        "behind",
        player=_name(winner),
        round=worst,
        own=values[winner],
        leader=_name(leader),
        most=values[leader],
    )
    is_late = max(behind) == max(starts)
    return joined([low, _say("ahead_late" if is_late else "ahead", round=max(behind) + 1)])


def _wars(replay: Replay) -> str:
    wars, won = (len([*_events(replay, event)]) for event in (Event.WAR, Event.CONQUER))
    return _say("wars", wars=wars, won=won) if wars else _say("no_wars")


def _bill(scenario: Scenario, replay: Replay) -> str:
    """The most that one player owed another, whether or not it could be raised."""
    due = [*_events(replay, Event.PAY), *_events(replay, Event.DEBT)]
    due = [(turn, x) for turn, x in due if x.second != NOBODY and x.first > 0]
    if not due:
        return _say("no_bill")
    turn, at = max(due, key=lambda each: each[1].first)
    values = {"amount": at.first, "player": _name(at.seat), "other": _name(at.second)}
    before = turn.happenings[: turn.happenings.index(at)]
    arrivals = [x for x in before if x.event in ARRIVALS and x.seat == at.seat]
    if arrivals and arrivals[-1].owner == at.second:
        field = field_name(scenario.board[arrivals[-1].field])
        return _say("bill_at", round=turn.round, field=field, **values)
    return _say("bill", round=turn.round, **values)


def _out(replay: Replay) -> str:
    gone = [
        _say("gone", player=_name(at.seat), round=turn.round)
        for turn, at in _events(replay, Event.OUT)
    ]
    return _say("out", players=gone) if gone else _say("nobody_out")
