"""Turns house rules, and the steps that they share with News cards, into the engine's records."""

from collections.abc import Sequence

from wcsim.engine.state.choices import NONE
from wcsim.engine.state.table import (
    ENDLESS,
    FieldBits,
    NewsItem,
    OwnRule,
    Reference,
    Table,
    flip_field,
)
from wcsim.odds.movement import move_ways
from wcsim.scenario.model.board import BoardField
from wcsim.scenario.model.house_rules import HouseRule, Measure, Relation, Trigger
from wcsim.scenario.model.limits import MAX_AMOUNT, MAX_PILE
from wcsim.scenario.model.news import (
    FEE_EFFECTS,
    FINAL_EFFECTS,
    Effect,
    Place,
    Step,
    Target,
    Thing,
    Who,
)
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.words import Victory


def lay_house_rules(table: Table, scenario: Scenario) -> None:
    house, ways, victory = scenario.house, move_ways(scenario), scenario.rules.victory
    table.longest_move, table.throws = len(ways) - 1, sum(ways)
    table.track.ways[: len(ways)] = ways
    table.hand_limit = house.hand_limit or MAX_PILE + 1
    table.triggers = sum({1 << rule.when for rule in scenario.house_rules})
    table.fee_level = 1.0
    if not scenario.stoxx.bank_sells:
        # So the bank's price caps nothing that a bot would give for a Stoxx.
        table.market.bank_charges = MAX_AMOUNT
    effects = {step.effect for step in scenario.all_steps}
    block_fees = house.block_fee_percent != 100
    changes_fees = house.fee_growth_percent > 0 or not effects.isdisjoint(FEE_EFFECTS)
    is_timed = house.time_limit_minutes > 0
    has_last_round = any(_last_round(rule) < ENDLESS for rule in scenario.house_rules)
    table.fees_vary = block_fees or changes_fees
    table.ends_early = 0 < house.end_after_out < table.seats - 1 or is_timed or has_last_round
    table.scores = victory == Victory.PORTFOLIO or (
        not effects.isdisjoint(FINAL_EFFECTS) and not has_last_round
    )
    table.blocks_count = block_fees or victory == Victory.BLOCK_PARTY
    table.has_windfalls = house.jackpot or any(_windfall(x, scenario) for x in scenario.board)
    table.has_extras = any(
        (scenario.house_rules, house.auction, house.dealt_cities, is_timed, changes_fees)
    )


def list_house_rules(reference: Reference, scenario: Scenario) -> None:
    reference.seat_cash[: len(scenario.house.seat_cash)] = scenario.house.seat_cash
    reference.rule_count = len(scenario.house_rules)
    for index, rule in enumerate(scenario.house_rules):
        _write_rule(reference.rules[index], rule, scenario)
    for field in scenario.board:
        write_steps(reference.effects[field.position], field.effect, scenario)
        reference.windfall[field.position] = _windfall(field, scenario)
    reference.last_round = last_round_of(scenario)


def last_round_of(scenario: Scenario) -> int:
    """By the portfolio victory or a rule that ends the game; else ENDLESS."""
    by_rounds = scenario.rules.victory == Victory.PORTFOLIO
    last = scenario.rules.portfolio_rounds if by_rounds else ENDLESS
    return min([last, *map(_last_round, scenario.house_rules)])


def has_clock(scenario: Scenario) -> bool:
    """Whether anything in it could end a game by the clock."""
    harmless = (*FEE_EFFECTS, Effect.MOVE_BY, Effect.MOVE_TO)
    steps = [step for rule in scenario.house_rules if rule.is_timed for step in rule.steps]
    return (
        scenario.rules.victory == Victory.PORTFOLIO
        or scenario.house.time_limit_minutes > 0
        or any(step.effect not in harmless for step in steps)
    )


def write_steps(item: NewsItem, steps: Sequence[Step], scenario: Scenario) -> None:
    item.step_count = len(steps)
    for index, printed in enumerate(steps):
        step = item.steps[index]
        step.effect, step.thing = printed.effect, printed.thing
        step.amount, step.otherwise = printed.amount, printed.otherwise
        step.who, step.index = printed.target.who, _index_of(printed.target, scenario)
        step.to, step.to_index = printed.to.who, _index_of(printed.to, scenario)
        step.rounds, step.is_personal = printed.rounds, printed.is_personal
        if printed.effect == Effect.MOVE_TO:
            _write_place(step.places, printed.place, scenario)


def _index_of(target: Target, scenario: Scenario) -> int:
    if target.who == Who.REGION:
        return scenario.regions.index(target.name)
    if target.who == Who.PROPERTY:
        return next(each.position for each in scenario.properties if each.name == target.name)
    return NONE


def _write_place(bits: FieldBits, place: Place, scenario: Scenario) -> None:
    for field in scenario.board:
        flip_field(bits, field.position, field.is_at(place))


def _write_rule(written: OwnRule, rule: HouseRule, scenario: Scenario) -> None:
    written.when, written.is_personal = rule.when, rule.is_personal
    written.repeats = any(step.is_personal for step in rule.steps)
    written.player_wins = Step(effect=Effect.WIN, amount=0) in rule.steps
    written.is_timed, written.is_timer = rule.is_timed, rule.is_timer
    written.follows_out = rule.when == Trigger.GOES_OUT or rule.looks_at(
        Measure.PLAYERS_LEFT, Measure.PLAYERS_OUT
    )
    written.check_count = len(rule.conditions)
    for check, condition in zip(written.checks, rule.conditions, strict=False):
        check.measure, check.relation = condition.measure, condition.relation
        check.number, check.sides = condition.number, condition.sides or scenario.rules.move_die
    _write_place(written.places, rule.place, scenario)
    write_steps(written.effect, rule.steps, scenario)


def _windfall(field: BoardField, scenario: Scenario) -> int:
    """The fixed sums that a visitor gains or loses, by the field's effect or by landing there."""
    steps = list(field.effect)
    for rule in scenario.house_rules:
        if rule.when == Trigger.LANDS_ON and field.is_at(rule.place) and not rule.conditions:
            steps += rule.steps
    signs = {Effect.CHANGE: 1, Effect.PAY: -1}
    return sum(
        signs.get(step.effect, 0) * step.amount
        for step in steps
        if step.target.who == Who.DRAWER and step.thing == Thing.MONEY and not step.otherwise
    )


def _last_round(rule: HouseRule) -> int:
    """The last round that is played, if the rule ends the game in a round that all can foresee."""
    ends = any(step.effect in FINAL_EFFECTS and not step.otherwise for step in rule.steps)
    match rule.conditions:
        case [only] if ends and rule.when == Trigger.EACH_ROUND and only.measure == Measure.ROUND:
            if only.relation in (Relation.EQUAL, Relation.AT_LEAST, Relation.MULTIPLE_OF):
                return only.number - 1 if only.number > 0 else ENDLESS
            if only.relation == Relation.ABOVE:
                return only.number
    return ENDLESS
