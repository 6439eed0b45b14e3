"""A whole war under best play, solved backwards from the last attack."""

from fractions import Fraction
from functools import cache
from typing import NamedTuple

from wcsim.errors import InputError
from wcsim.odds.attack import Cards, kill_ways
from wcsim.odds.defence import answered_ways, sorted_roll_count
from wcsim.option_names import option_name
from wcsim.scenario.model.limits import MAX_ATTACKS, MAX_SLOTS

# Bounds on a war with cards, which keep the answer within seconds. No war without cards nears
# them. A step is about one multiplication.
MAX_SORTED_ROLLS = 5_000
MAX_STEPS = 60_000_000
STEPS_PER_OUTCOME = 40

MOST_LOSSES = MAX_ATTACKS * MAX_SLOTS


class Position(NamedTuple):
    """Before an attack. Hands are sorted from high to low."""

    attacks_left: int
    army: int
    garrison: int
    hand: Cards = ()
    defender_hand: Cards = ()


class Plan(NamedTuple):
    """An attack, and what comes of the war with best play after it.

    The expectations are exact: each is a numerator over `whole`.
    """

    dice: int  # 0: do not attack
    cards: Cards
    whole: int
    captured: int = 0
    lost: int = 0
    killed: int = 0

    @property
    def capture(self) -> Fraction:
        return Fraction(self.captured, self.whole)

    @property
    def losses(self) -> Fraction:
        return Fraction(self.lost, self.whole)

    @property
    def kills(self) -> Fraction:
        return Fraction(self.killed, self.whole)


class War:
    """The best plan for every position with a garrison up to `most_garrison`.

    The attacker wants the best chance of capture, then the fewest losses, and stops once capture
    is impossible. The defender wants the opposite. Each knows the other's hand, and keeps a card
    only where playing it gains nothing.
    """

    def __init__(self, sides: int, dice_cap: int, most_garrison: int) -> None:
        self.sides = sides
        self.most_dice = min(dice_cap or most_garrison, most_garrison)
        # Every attack is counted out of this many rolls, so that sums stay in integers.
        self._rolls: int = sides ** (2 * self.most_dice)
        self._steps = 0
        self._options: dict[Position, list[Plan]] = {}
        self._best: dict[Position, Plan] = {}

    def best(self, position: Position) -> Plan:
        if position not in self._best:
            whole = self._rolls**position.attacks_left
            taken = position.garrison == 0 and position.army > 0
            stop = Plan(0, (), whole, captured=whole * taken)
            self._best[position] = min(
                [stop, *self.options(position)],
                key=lambda plan: (-plan.captured, plan.lost, len(plan.cards), plan.dice),
            )
        return self._best[position]

    def options(self, position: Position) -> list[Plan]:
        """Every legal attack."""
        attacks_left, army, garrison, hand, defender_hand = position
        # No more Corpz than this can ever see combat.
        army = min(army, attacks_left * min(garrison, self.most_dice))
        position = Position(attacks_left, army, garrison, hand, defender_hand)
        if position not in self._options:
            self._options[position] = [
                self._attack(position, dice, cards, kept)
                for dice in range(1, min(army, garrison, self.most_dice) + 1)
                for cards, kept in _plays(hand, dice).items()
            ]
        return self._options[position]

    def _attack(self, position: Position, dice: int, cards: Cards, kept: Cards) -> Plan:
        attacks_left, army, garrison, _, defender_hand = position
        sequels = {
            answer: [
                self.best(
                    Position(attacks_left - 1, army - dice + dead, garrison - dead, kept, held)
                )
                for dead in range(dice + 1)
            ]
            for answer, held in _plays(defender_hand, dice).items()
        }
        captured = lost = killed = 0
        for answer, ways in self._outcomes(dice, cards, sequels).items():
            for dead, (count, then) in enumerate(zip(ways, sequels[answer], strict=True)):
                captured += count * then.captured
                lost += count * (then.lost + (dice - dead) * then.whole)
                killed += count * (then.killed + dead * then.whole)
        scale = self.sides ** (2 * (self.most_dice - dice))
        whole = self._rolls**attacks_left
        return Plan(dice, cards, whole, captured * scale, lost * scale, killed * scale)

    def _outcomes(
        self, dice: int, cards: Cards, sequels: dict[Cards, list[Plan]]
    ) -> dict[Cards, list[int]]:
        """By the defender's answer and the kills: how many of sides ** (2 * dice) rolls."""
        self._spend(len(sequels) * (dice + 1) * STEPS_PER_OUTCOME)
        if len(sequels) == 1:
            card_faces = self.sides ** len(cards)
            return {(): [ways * card_faces for ways in kill_ways(dice, self.sides, cards)]}
        if sorted_roll_count(dice, self.sides) > MAX_SORTED_ROLLS:
            most = max(
                n for n in range(dice) if sorted_roll_count(n, self.sides) <= MAX_SORTED_ROLLS
            )
            raise InputError.at(
                option_name("defender_general"),
                f"the defender answers each possible roll, and with more than {most} "
                f"d{self.sides} there are too many to solve a war exactly. Ask for single "
                f"attacks with {option_name('topic', 'attack')}, "
                f"or add {option_name('set', f'rules.combat_dice_cap={most}')}",
            )
        rolls = sorted_roll_count(dice - len(cards), self.sides)
        self._spend(len(sequels) * (dice + 1) * rolls)
        # One number that ranks by capture first and by the attacker's losses second.
        whole = sequels[()][0].whole
        rank = whole * self._rolls * MOST_LOSSES
        harms = {
            answer: [
                then.captured * rank - then.lost - (dice - dead) * whole
                for dead, then in enumerate(plans)
            ]
            for answer, plans in sequels.items()
        }
        return answered_ways(dice, self.sides, cards, harms)

    def _spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > MAX_STEPS:
            raise InputError.at(
                f"{option_name('general')}, {option_name('defender_general')}",
                "these hands can be played in too many ways to solve a war exactly. Give fewer "
                f"cards, or ask for single attacks with {option_name('topic', 'attack')}",
            )


@cache
def _plays(hand: Cards, dice: int) -> dict[Cards, Cards]:
    """Each set of cards that can replace some of the dice, fewest first, with the cards kept."""
    plays: dict[Cards, Cards] = {(): hand}
    fewer = dict(plays)
    for _ in range(min(dice, len(hand))):
        fewer = {
            tuple(sorted((*cards, card), reverse=True)): kept[:index] + kept[index + 1 :]
            for cards, kept in fewer.items()
            for index, card in enumerate(kept)
        }
        plays |= fewer
    return plays
