"""House rules that can never apply, or that are unlikely to be meant as they are written."""

from collections.abc import Iterator

from wcsim.message import Message
from wcsim.scenario.model.house_rules import (
    PLAYER_COUNTS,
    Condition,
    HouseRule,
    Measure,
    Relation,
    Trigger,
)
from wcsim.scenario.model.limits import MAX_AMOUNT, MAX_ROUNDS, MIN_PLAYERS
from wcsim.scenario.model.words import PROPERTY_KINDS, Kind, Victory
from wcsim.scenario.overrides.draft import Draft
from wcsim.scenario.text.house_rules.condition_words import quoted_conditions

_KINDS = {
    Trigger.BUYS: (PROPERTY_KINDS, Message("cause.rule.never_bought")),
    Trigger.DECLINES: (PROPERTY_KINDS, Message("cause.rule.never_declined")),
    Trigger.PAYS_FEE: ((Kind.CITY, Kind.OCEAN), Message("cause.rule.never_fee")),
    Trigger.CONQUERS: ((Kind.CITY,), Message("cause.rule.never_conquered")),
    Trigger.LOSES_CITY: ((Kind.CITY,), Message("cause.rule.never_lost")),
}


def rule_faults(draft: Draft) -> Iterator[tuple[int, str]]:
    """Rules that no setting could make apply, so that something else was meant. By index."""
    for index, rule in enumerate(draft.house_rules):
        versions = dict.fromkeys(map(rule.for_players, PLAYER_COUNTS))
        causes = [next(_contradictions(each, draft), "") for each in versions]
        if all(causes):
            yield index, Message("cause.rule.never_change", cause=causes[0])


def rule_mistakes(draft: Draft) -> Iterator[tuple[int, str]]:
    """Each with the index of its rule."""
    if not draft.house_rules:
        return
    versions = {players: draft.for_players(players) for players in PLAYER_COUNTS}
    for index, rule in enumerate(draft.house_rules):
        reasons = [
            next(_obstacles(rule.for_players(n), each, n), "") for n, each in versions.items()
        ]
        if all(reasons):
            yield index, Message("cause.rule.never", cause=reasons[-1])
        elif rule.unnamed in (each.unnamed for each in draft.house_rules[:index]):
            yield index, Message("cause.rule.twice")
        elif all(_is_tie(index, each) for each in versions.values()):
            yield index, Message("cause.rule.all_tie")


def _contradictions(rule: HouseRule, draft: Draft) -> Iterator[str]:
    if rule.when in _KINDS:
        kinds, cause = _KINDS[rule.when]
        if not any(each.kind in kinds and each.is_at(rule.place) for each in draft.board):
            yield cause
    in_crisis = Condition(measure=Measure.IN_CRISIS, relation=Relation.EQUAL, number=1)
    if rule.when == Trigger.TURN_STARTS and in_crisis in rule.conditions:
        yield Message("cause.rule.no_turn_in_crisis")
    ranges = dict.fromkeys(Measure, range(MAX_AMOUNT + 2))
    ranges[Measure.ROUND] = range(1, 2 if rule.when == Trigger.SETUP else MAX_ROUNDS + 1)
    yield from _never_true(rule, ranges)


def _obstacles(rule: HouseRule, draft: Draft, players: int) -> Iterator[str]:
    ranges = _ranges(rule, draft, players)
    if not ranges[Measure.PLAYERS_LEFT]:
        yield Message("cause.rule.ends_first")
    yield from _never_true(rule, ranges)


def _never_true(rule: HouseRule, ranges: dict[Measure, range]) -> Iterator[str]:
    for condition in rule.conditions:
        # Each roll has a die of its own.
        is_roll = condition.measure == Measure.ROLL
        alike = [each for each in rule.conditions if each.measure == condition.measure]
        alike = [condition] if is_roll else alike
        values = range(1, condition.sides + 1) if condition.sides else ranges[condition.measure]
        if values and not _can_hold(alike, values):
            text = Message("cause.rule.never_true", condition=quoted_conditions(alike))
            if not _can_hold(alike, range(MAX_AMOUNT + 2)):
                yield text
            only = (
                Message("cause.rule.span", low=values[0], high=values[-1])
                if len(values) > 1
                else values[0]
            )
            yield Message("cause.rule.only_values", text=text, only=only)


def _ranges(rule: HouseRule, draft: Draft, players: int) -> dict[Measure, range]:
    settings = draft.settings
    last = 1 if rule.when == Trigger.SETUP else settings["rules.round_cap"]
    if settings["rules.victory"] == Victory.PORTFOLIO:
        last = min(last, settings["rules.portfolio_rounds"])
    fewest = max(MIN_PLAYERS, players + 1 - (settings["house.end_after_out"] or players))
    most = players - (rule.when == Trigger.GOES_OUT)
    cities = sum(field.kind == Kind.CITY for field in draft.board)
    dice = settings["house.move_dice"]
    return dict.fromkeys(Measure, range(1, players + 1)) | {
        Measure.MOVE_ROLL: range(dice, dice * settings["rules.move_die"] + 1),
        Measure.ROUND: range(1, last + 1),
        Measure.PLAYERS_LEFT: range(fewest, most + 1),
        Measure.PLAYERS_OUT: range(players - most, players - fewest + 1),
        Measure.PORTFOLIO: range(MAX_AMOUNT + 2),
        Measure.IN_CRISIS: range(2),
        Measure.ROLL: range(1, settings["rules.move_die"] + 1),
        Measure.CASH: range(MAX_AMOUNT + 2),
        Measure.ARMY: range(MAX_AMOUNT + 2),
        Measure.CITIES: range(rule.when == Trigger.CONQUERS, cities + 1),
    }


def _can_hold(conditions: list[Condition], values: range) -> bool:
    """Without a period, the lowest value that fits lies just above the start or a number."""
    starts = [values[0], *(each.number for each in conditions)]
    near = [start + step for start in starts for step in (0, 1)]
    has_period = any(each.relation == Relation.MULTIPLE_OF for each in conditions)
    tried = values if has_period else filter(values.__contains__, near)
    return any(all(each.holds_for(value) for each in conditions) for value in tried)


def _is_tie(index: int, draft: Draft) -> bool:
    """Whether a rule asks for a rank before anything has set the players apart."""
    rule, settings = draft.house_rules[index], draft.settings
    return (
        rule.when == Trigger.SETUP
        and any(each.measure >= Measure.CASH_RANK for each in rule.conditions)
        and not any(each.when == Trigger.SETUP for each in draft.house_rules[:index])
        and not any(settings["house.seat_cash"])
        and not settings["house.dealt_cities"]
    )
