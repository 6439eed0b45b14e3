"""House rules that can never apply, or that are unlikely to be meant as they are written."""

from collections.abc import Iterator

from wcsim.scenario.model.house_rules import Condition, HouseRule, Measure, Relation, Trigger
from wcsim.scenario.model.limits import MAX_AMOUNT, MAX_PLAYERS, MAX_ROUNDS, MIN_PLAYERS
from wcsim.scenario.model.words import PROPERTY_KINDS, Kind, Victory
from wcsim.scenario.overrides.draft import Draft
from wcsim.scenario.text.house_rules.conditions import describe_conditions

_KINDS = {
    Trigger.BUYS: (PROPERTY_KINDS, "only a property can be bought"),
    Trigger.DECLINES: (PROPERTY_KINDS, "only a property can be declined"),
    Trigger.PAYS_FEE: ((Kind.CITY, Kind.OCEAN), "only cities and oceans charge a fee"),
    Trigger.CONQUERS: ((Kind.CITY,), "only a city can be conquered"),
    Trigger.LOSES_CITY: ((Kind.CITY,), "only a city can be lost"),
}


def rule_faults(draft: Draft) -> Iterator[tuple[int, str]]:
    """Rules that no setting could make apply, so that something else was meant. By index."""
    for index, rule in enumerate(draft.house_rules):
        if cause := next(_contradictions(rule, draft), ""):
            yield index, f"this rule can never apply: {cause}; change it, or delete it"


def rule_mistakes(draft: Draft) -> Iterator[tuple[int, str]]:
    """Each with the index of its rule."""
    if not draft.house_rules:
        return
    counts = range(MIN_PLAYERS, MAX_PLAYERS + 1)
    versions = {players: draft.for_players(players) for players in counts}
    for index, rule in enumerate(draft.house_rules):
        reasons = [next(_obstacles(rule, each, n), "") for n, each in versions.items()]
        if all(reasons):
            yield index, f"this rule can never apply: {reasons[-1]}"
        elif rule in draft.house_rules[:index]:
            yield index, "this rule is there twice, and applies twice"
        elif all(_is_tie(index, each) for each in versions.values()):
            yield index, "at setup all players tie in rank, so this rule picks nobody out"


def _contradictions(rule: HouseRule, draft: Draft) -> Iterator[str]:
    if rule.when in _KINDS:
        kinds, cause = _KINDS[rule.when]
        if not any(each.kind in kinds and each.is_at(rule.place) for each in draft.board):
            yield cause
    ranges = dict.fromkeys(Measure, range(MAX_AMOUNT + 2))
    ranges[Measure.ROUND] = range(1, 2 if rule.when == Trigger.SETUP else MAX_ROUNDS + 1)
    yield from _never_true(rule, ranges)


def _obstacles(rule: HouseRule, draft: Draft, players: int) -> Iterator[str]:
    ranges = _ranges(rule, draft, players)
    if not ranges[Measure.PLAYERS_LEFT]:
        yield "the game ends as soon as a player is out"
    yield from _never_true(rule, ranges)


def _never_true(rule: HouseRule, ranges: dict[Measure, range]) -> Iterator[str]:
    for condition in rule.conditions:
        # Each roll has a die of its own.
        is_roll = condition.measure == Measure.ROLL
        alike = [each for each in rule.conditions if each.measure == condition.measure]
        alike = [condition] if is_roll else alike
        values = range(1, condition.sides + 1) if condition.sides else ranges[condition.measure]
        if values and not _can_hold(alike, values):
            text = f"'{describe_conditions(alike)}' is never true"
            if not _can_hold(alike, range(MAX_AMOUNT + 2)):
                yield text
            only = f"{values[0]} to {values[-1]:,}" if len(values) > 1 else values[0]
            yield f"{text}, as the number can only be {only} here"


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
