"""What a run that explains a game notes and tries, beyond the usual tallies."""

from typing import Annotated

from wcsim.native.records import Big, record
from wcsim.scenario.model.limits import MAX_BORDER, MAX_FIELDS, MAX_HOUSE_RULES, MAX_NEWS_CARDS
from wcsim.scenario.model.words import Word


class Probe(Word):
    """A run has one. `WATCH` and `LEDGER` leave the games as they are."""

    OFF = 0
    WATCH = 1  # the phases, and what the bots choose
    LEDGER = 2  # what the buyers in price trials get from their cards
    EVENTS = 3  # News, house rules and fields are left out by lot
    DECISIONS = 4  # wars and placements are decided by lot
    HABIT = 5  # the line-up's first bot always takes one option


class Phase(Word):
    OPENING = 0  # until everybody has ended the buying round
    BUILD_UP = 1  # until the first player is out
    ENDGAME = 2


class Choice(Word):
    """`measuring.habits.option_of` numbers the options of each."""

    BONUS = 0
    WAR = 1
    PLACEMENT = 2
    CITY_ACTION = 3
    CRISIS = 4
    NOBEL_PRIZE = 5
    ARMS_DEALER = 6
    VACATION = 7


class Placing(Word):
    ONE = 0
    ROLL = 1
    NONE = 2


class Group(Word):
    """Whose chance to win a lot follows."""

    FAVOURED = 0  # those whose chance rises, by the model
    DRAWER = 1  # or whom the rule is about, or who decides
    LEADER = 2  # who had the best chance
    OWNERS = 3  # of the first properties that the card names


MOST_OPTIONS = 6
# A war goes by the chance to take the city, in so many equal bands; a placement by its border.
WAR_BANDS = 10
FIRST_BORDER = WAR_BANDS
SITUATIONS = FIRST_BORDER + MAX_BORDER + 1
# What a lot is about: a card of the pile, a rule, a field or a situation.
FIRST_RULE = MAX_NEWS_CARDS
FIRST_FIELD = FIRST_RULE + MAX_HOUSE_RULES
FIRST_SITUATION = FIRST_FIELD + MAX_FIELDS
SUBJECTS = FIRST_SITUATION + SITUATIONS
GROUPS = len(Group)
FLOWS = 10  # as `Flow` has

PerGroup = Annotated[list[Big], GROUPS]


@record
class PhaseTally:
    turns: Big
    fees: Big
    from_bank: Annotated[list[Big], FLOWS]
    to_bank: Annotated[list[Big], FLOWS]


@record
class OptionTally:
    open: Big
    taken: Big


@record
class ArmTally:
    """One outcome of a lot. Both gains are over the chances before it, times CERTAIN."""

    lots: Big
    by_model: PerGroup
    by_games: PerGroup


@record
class LotTally:
    idle: Big  # events that changed nothing, or were censored; they need no lot
    arms: Annotated[list[ArmTally], 2]  # left out or declined; played or taken


@record
class LedgerTally:
    """From the purchase in a price trial on. Money is in b, as `Rates` has the other things."""

    landings: Big  # of rivals, by the die, while the buyer is in the game
    charged: Big  # visits that paid the buyer, or risked Corpz
    conquered: Big
    fees: Big  # as they would be without the rest of its set
    set: Big  # what it adds to the fees of its set, its own included
    garrison: Big  # the Corpz that were put in
    stoxx: Big
    cruises: Big
    news: Big
    censorship: Big


@record
class ProbeTally:
    """All 0 without a probe."""

    phases: Annotated[list[PhaseTally], len(Phase)]
    options: Annotated[list[list[OptionTally]], len(Choice), MOST_OPTIONS]
    situations: Annotated[list[OptionTally], SITUATIONS]  # fighting, or rolling
    lots: Annotated[list[LotTally], SUBJECTS]
    ledger: Annotated[list[LedgerTally], MAX_FIELDS]
