"""Airlifts and air strikes: a border die for each Corpz sent. Those that fail return unharmed."""

from collections import defaultdict
from fractions import Fraction

from wcsim.odds.attack import Cards, attack_kills
from wcsim.odds.border import capped, placed_distribution
from wcsim.scenario.model.settings import Rules
from wcsim.scenario.model.words import AirStrike


def airlift_arrivals(
    rules: Rules, border: int, garrison: int, sent: int, cards: Cards = ()
) -> tuple[Fraction, ...]:
    """The chance that 0, 1 ... Corpz stay in the city. Those beyond its limit return."""
    crossed = placed_distribution(border, sent, rules.border_die, cards)
    return capped(crossed, max(rules.airlift_garrison - garrison, 0))


def strike_outcomes(
    rules: Rules, reading: AirStrike, border: int, garrison: int, sent: int, cards: Cards = ()
) -> dict[tuple[int, int], Fraction]:
    """The chance of each (defenders killed, strikers lost). `cards` go on the border dice."""
    crossed = placed_distribution(border, sent, rules.border_die, cards)
    outcomes: defaultdict[tuple[int, int], Fraction] = defaultdict(Fraction)
    # Strikers beyond the garrison return.
    for strikers, chance in enumerate(capped(crossed, garrison)):
        if reading is AirStrike.FIGHT:
            dice = min(strikers, rules.combat_dice_cap or strikers)
            for kills, share in enumerate(attack_kills(dice, rules.combat_die)):
                outcomes[kills, dice - kills] += chance * share
        else:
            outcomes[strikers, strikers if reading is AirStrike.TRADE else 0] += chance
    return dict(sorted(outcomes.items()))
