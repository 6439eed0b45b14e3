"""Enemy influences: the chance of being converted, and the Corpz that it costs."""

from wcsim.message import Message
from wcsim.odds.influence import conversion_chance
from wcsim.odds.movement import rolled_moves
from wcsim.odds.tables.common import move_dice, odds_result, table
from wcsim.odds.tables.rule_effects import not_counted, rules_at
from wcsim.result import Result
from wcsim.scenario.model.house_rules import Trigger
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.words import WILD, Kind


def influence_odds(scenario: Scenario) -> Result:
    """The table `influence`, by the number arrived with and the owner's active influences."""
    rules = scenario.rules
    on_board = sum(field.kind == Kind.INFLUENCE for field in scenario.board)
    rows = []
    for arrival in _arrivals(scenario):
        chance = conversion_chance(arrival, rules.move_die, scenario.house.move_dice)
        for owned in range(1, on_board + 1):
            corpz = owned * rules.influence_corpz
            rows.append((arrival, owned, chance, corpz, chance * corpz))
    influence = table(
        rows,
        ("arrival", "owned", "probability", "corpz", "mean_corpz"),
        "odds_influence",
        **move_dice(scenario),
        remarks=not_counted(rules_at(scenario, Kind.INFLUENCE, Trigger.LANDS_ON)),
        shares=("probability",),
        pivot=(("arrival", "probability"), "owned", "mean_corpz"),
    )
    notes = [] if on_board else [Message("text.no_influence")]
    return odds_result(scenario, {"influence": influence}, notes)


def _arrivals(scenario: Scenario) -> list[int]:
    """Every roll, and every Leader card's number. A 6 or 9 may be turned into the other."""
    cards = {card for card, count in scenario.piles.leader.items() if count and card != WILD}
    turned = {6, 9} if cards & {6, 9} else set()
    wild = range(1, scenario.rules.move_die + 1) if scenario.piles.leader.get(WILD) else ()
    return sorted({*rolled_moves(scenario), *cards, *turned, *wild})
