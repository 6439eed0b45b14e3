"""Attacks and wars: the odds, how many dice to attack with, and the fee above which war pays."""

from fractions import Fraction

import pandas as pd

from wcsim.errors import InputError
from wcsim.message import Judgement, Message, joined
from wcsim.odds.attack import Cards, attack_kills
from wcsim.odds.cards import CardNames, card_list, read_hand
from wcsim.odds.tables.common import most_garrison, names_of, odds_result, table
from wcsim.odds.tables.rule_effects import gain_of_capture, not_counted
from wcsim.odds.war import Plan, Position, War
from wcsim.option_names import option_name
from wcsim.result import Result
from wcsim.scenario.model.limits import MAX_AMOUNT
from wcsim.scenario.model.scenario import Scenario

ARMIES = range(1, 11)


class AttackAdvice(Judgement):
    """Any other advice is a number of dice."""

    STOP = "stop"


def attack_odds(
    scenario: Scenario, general: CardNames = (), defender_general: CardNames = ()
) -> Result:
    """The table `attack` alone, which no hand or die makes too large."""
    hand, defence = _hands(scenario, general, defender_general)
    return odds_result(
        scenario,
        {"attack": _attack(scenario, hand, defence)},
        [Message("note.odds.attack")] if hand or defence else [],
        general=names_of(hand),
        defender_general=names_of(defence),
    )


def combat_odds(
    scenario: Scenario,
    general: CardNames = (),
    defender_general: CardNames = (),
    corpz_value: int | None = None,
) -> Result:
    """The tables `attack`, `war`, `best_dice` and `break_even`.

    `corpz_value` is what a lost Corpz costs in `break_even`: by default what it counts in a
    portfolio.
    """
    hand, defence = _hands(scenario, general, defender_general)
    value = scenario.score.corpz if corpz_value is None else corpz_value
    if not 0 <= value <= MAX_AMOUNT:
        raise InputError.at(
            option_name("corpz_value"), f"must be from 0 to {MAX_AMOUNT:,}, not {value}"
        )
    rules, garrisons = scenario.rules, most_garrison(scenario)
    war = War(rules.combat_die, rules.combat_dice_cap, garrisons)
    positions = [
        Position(attacks_left, army, garrison, hand, defence)
        for attacks_left in range(rules.attacks, 0, -1)
        for army in ARMIES
        for garrison in range(1, garrisons + 1)
    ]
    openings = {at: war.best(at) for at in positions if at.attacks_left == rules.attacks}
    terms = _terms(scenario, hand, defence)
    tables = {
        "attack": _attack(scenario, hand, defence),
        "war": _war(openings, rules.attacks, terms),
        "best_dice": _best_dice(war, positions, terms),
        "break_even": _break_even(scenario, openings, value, terms),
    }
    return odds_result(
        scenario,
        tables,
        [Message("note.odds.attack"), Message("note.odds.war")] if hand or defence else [],
        general=names_of(hand),
        defender_general=names_of(defence),
        corpz_value=value,
    )


def _hands(scenario: Scenario, general: CardNames, defender: CardNames) -> tuple[Cards, Cards]:
    hand = read_hand(scenario, general, option_name("general"))
    defence = read_hand(scenario, defender, option_name("defender_general"), taken=hand)
    if defence and not scenario.rules.defender_cards:
        raise InputError.at(
            option_name("defender_general"),
            "the defender may not play cards in this scenario, as rules.defender_cards is false",
        )
    return hand, defence


def _terms(scenario: Scenario, hand: Cards, defence: Cards) -> str:
    sides = (("attacker", hand), ("defender", defence))
    held = [Message(f"odds.{side}", cards=card_list(cards)) for side, cards in sides if cards]
    die = Message("odds.die", sides=scenario.rules.combat_die)
    return joined([die, *(held or [Message("odds.no_cards")])], "; ")


def _attack(scenario: Scenario, hand: Cards, defence: Cards) -> pd.DataFrame:
    rules, garrison = scenario.rules, most_garrison(scenario)
    return table(
        (
            (dice, kills, chance)
            for dice in range(1, min(garrison, rules.combat_dice_cap or garrison) + 1)
            for kills, chance in enumerate(
                attack_kills(dice, rules.combat_die, hand[:dice], defence[:dice])
            )
        ),
        ("dice", "kills", "probability"),
        "odds_attack",
        terms=_terms(scenario, hand, defence),
        shares=("probability",),
        pivot=(("dice",), "kills", "probability"),
    )


def _war(openings: dict[Position, Plan], attacks: int, terms: str) -> pd.DataFrame:
    return table(
        (
            (at.army, at.garrison, plan.capture, plan.losses, plan.kills)
            for at, plan in openings.items()
        ),
        ("army", "garrison", "capture", "losses", "kills"),
        "odds_war",
        attacks=Message("odds.attack" if attacks == 1 else "odds.attacks", count=attacks),
        terms=terms,
        shares=("capture",),
        pivot=(("army",), "garrison", "capture"),
    )


def _best_dice(war: War, positions: list[Position], terms: str) -> pd.DataFrame:
    rows = []
    for at in positions:
        plan, options = war.best(at), war.options(at)
        most = max(option.dice for option in options)
        all_in = max(option.capture for option in options if option.dice == most)
        cards = card_list(plan.cards)
        advice = f"{plan.dice} ({cards})" if cards else str(plan.dice or AttackAdvice.STOP)
        rows.append((*at[:3], plan.dice, cards, plan.capture, all_in, advice))
    remarks = []
    if any(at.hand for at in positions):
        remarks.append(Message("remark.cards_in_brackets"))
    if any(at.hand or at.defender_hand for at in positions):
        remarks.append(Message("remark.full_hands"))
    where = ("attacks_left", "army", "garrison")
    return table(
        rows,
        (*where, "dice", "cards", "capture", "capture_most_dice", "advice"),
        "odds_best_dice",
        terms=terms,
        shares=("capture", "capture_most_dice"),
        remarks=remarks,
        pivot=(("attacks_left", "army"), "garrison", "advice"),
    )


def _break_even(
    scenario: Scenario, openings: dict[Position, Plan], value: int, terms: str
) -> pd.DataFrame:
    gain, left_out = gain_of_capture(scenario, value)

    def fee(plan: Plan) -> Fraction | None:
        # A capture saves the fee, and a lost war costs it as paying would have.
        return max(plan.losses * value / plan.capture - gain, Fraction()) if plan.captured else None

    frame = table(
        (
            (at.army, at.garrison, fee(plan), plan.capture, plan.losses)
            for at, plan in openings.items()
        ),
        ("army", "garrison", "fee", "capture", "losses"),
        "odds_break_even",
        terms=terms,
        value=value,
        remarks=[*[Message("remark.capture_gain", gain=gain)] * bool(gain), *not_counted(left_out)],
        shares=("capture",),
        pivot=(("army",), "garrison", "fee"),
    )
    frame["fee"] = frame["fee"].astype(float)
    return frame
