"""Every setting, declared once: its standard value, range, source and line of help.

Files, overrides, the docs and the engine's record all derive from these classes. The defaults are
part of scenario format 1: a file that leaves a setting out relies on them.
"""

from typing import Annotated, Any, Literal, get_args

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from wcsim.scenario.model.limits import (
    MAX_AMOUNT,
    MAX_ATTACKS,
    MAX_BORDER_DICE,
    MAX_FIELDS,
    MAX_MOVE_DICE,
    MAX_PIECES,
    MAX_PLAYERS,
    MAX_ROUNDS,
    MAX_SIDES,
    MAX_SLOTS,
    MIN_PLAYERS,
)
from wcsim.scenario.model.words import AirStrike, PlacementSource, Source, Victory

# Marks the amounts in b, which percentages round to the board's step.
IN_BILLIONS = "b"

Money = Annotated[int, Field(ge=0, le=MAX_AMOUNT), IN_BILLIONS]
Pieces = Annotated[int, Field(ge=0, le=MAX_PIECES)]
Sides = Annotated[int, Field(ge=2, le=MAX_SIDES)]
PlayerCount = Annotated[int, Field(ge=MIN_PLAYERS, le=MAX_PLAYERS)]
# Shipped bots only, since opening a scenario must never run somebody's code.
BotKind = Literal["family", "balanced", "learned", "landlord", "warlord", "trader", "cautious"]
KINDS_OF_BOT = AfterValidator(lambda kinds: tuple(x for x in get_args(BotKind) if x in kinds))
COUNTS_OF_PLAYERS = AfterValidator(lambda counts: tuple(sorted(set(counts))))

RULEBOOK, INFERRED, ASSUMED = Source.RULEBOOK, Source.INFERRED, Source.ASSUMED


class Model(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


def setting(default: object, source: Source, help_line: str, **bounds: Any) -> Any:
    return Field(
        default, description=help_line, json_schema_extra={"source": source.word}, **bounds
    )


class Start(Model):
    """What each player starts with."""

    cash: Money = setting(1700, INFERRED, "Cash")
    corpz: Pieces = setting(15, INFERRED, "Corpz in the army")
    leader_cards: Pieces = setting(1, ASSUMED, "Leader cards")
    general_cards: Pieces = setting(1, ASSUMED, "General cards")


class Rules(Model):
    """Dice, optional rules, and readings of the rulebook."""

    victory: Victory = setting(Victory.LAST_STANDING, RULEBOOK, "How the game is won")
    portfolio_rounds: int = setting(
        40, ASSUMED, "Rounds played under the portfolio victory", ge=1, le=MAX_ROUNDS
    )
    round_cap: int = setting(
        300, ASSUMED, "Rounds after which wcsim stops a game as unfinished", ge=1, le=MAX_ROUNDS
    )
    move_die: Sides = setting(10, RULEBOOK, "Sides of the movement die")
    border_die: Sides = setting(12, RULEBOOK, "Sides of a border die")
    border_dice: int = setting(
        3, RULEBOOK, "Most border dice in a placement or migration", ge=1, le=MAX_BORDER_DICE
    )
    placement_source: PlacementSource = setting(
        PlacementSource.ARMY, ASSUMED, "Where Corpz come from after a purchase or conquest"
    )
    combat_die: Sides = setting(6, INFERRED, "Sides of a combat die")
    combat_dice_cap: int = setting(
        0, ASSUMED, "Most dice a side in one attack; 0 or none for no cap", ge=0, le=MAX_SLOTS
    )
    attacks: int = setting(3, RULEBOOK, "Most attacks in a war", ge=1, le=MAX_ATTACKS)
    defender_cards: bool = setting(True, ASSUMED, "The defender may play General cards")
    air_corpz: int = setting(2, RULEBOOK, "Most Corpz in an air action", ge=0, le=MAX_BORDER_DICE)
    airlift_garrison: int = setting(
        2, RULEBOOK, "Largest garrison that an airlift may leave", ge=0, le=MAX_SLOTS
    )
    air_strike: AirStrike = setting(AirStrike.TRADE, ASSUMED, "What strikers do once across")
    influence_corpz: int = setting(
        1, RULEBOOK, "Corpz converted per influence that the owner has", ge=0, le=MAX_SLOTS
    )
    trading: bool = setting(True, RULEBOOK, "Players may trade Stoxx with each other")
    actions_per_turn: int = setting(
        12, ASSUMED, "Most conversions, sales and the like before a move", ge=0, le=MAX_PIECES
    )
    offers_per_turn: int = setting(1, ASSUMED, "Most trade offers before a move", ge=0, le=20)
    craps: bool = setting(False, RULEBOOK, "Optional: craps on reaching field 0 exactly")
    craps_max_stake: Money = setting(100, ASSUMED, "Largest stake at craps, raises included")
    bank_pays_creditor: bool = setting(
        True, ASSUMED, "The bank makes up what an eliminated player could not pay"
    )
    civil_war: bool = setting(False, RULEBOOK, "Optional: attack from a city of the same region")
    migration: bool = setting(False, RULEBOOK, "Optional: move Corpz within a region")


class Bonus(Model):
    """The four rewards at field 0, of which a player takes one."""

    cash: Money = setting(200, RULEBOOK, "Cash")
    corpz: Pieces = setting(2, RULEBOOK, "Corpz for the army")
    leader_cards: Pieces = setting(2, RULEBOOK, "Leader cards")
    general_cards: Pieces = setting(2, RULEBOOK, "General cards")


class Market(Model):
    """Stoxx: the supply, the bank's prices and the sets."""

    supply: Pieces = setting(6, RULEBOOK, "Tokens of each of the six types")
    bank_pays: Money = setting(10, RULEBOOK, "What the bank pays for one")
    bank_charges: Money = setting(80, RULEBOOK, "What the bank charges for one")
    bank_sells: bool = setting(True, RULEBOOK, "The bank sells Stoxx")
    mixed_set_corpz: Pieces = setting(2, RULEBOOK, "Corpz for one of each type")
    small_set: Pieces = setting(3, RULEBOOK, "Stoxx of one type in a small set", gt=0)
    small_set_cards: Pieces = setting(1, RULEBOOK, "Cards for a small set")
    large_set: Pieces = setting(5, RULEBOOK, "Stoxx of one type in a large set", gt=0)
    large_set_cards: Pieces = setting(2, RULEBOOK, "Cards for a large set")


class Oceans(Model):
    """What an enemy ocean costs."""

    fees: tuple[Money, ...] = setting(
        (30, 90, 180, 360),
        RULEBOOK,
        "Fee when the owner has 1, 2, 3 ... active oceans",
        min_length=1,
        max_length=MAX_FIELDS,
    )
    cruise_factor: int = setting(2, RULEBOOK, "Times the fee, on arriving by cruise", ge=0, le=100)


class Events(Model):
    """Crisis, Nobel Prize and Arms Dealer."""

    crisis_fee: Money = setting(100, RULEBOOK, "Price of leaving a crisis at once")
    crisis_turns: int = setting(2, RULEBOOK, "Turns missed otherwise", ge=0, le=100)
    nobel_fee: Money = setting(100, RULEBOOK, "Donation at the Nobel Prize")
    nobel_corpz: Pieces = setting(1, RULEBOOK, "Corpz given up instead")
    dealer_pays: Money = setting(50, RULEBOOK, "What the Arms Dealer pays for 1 Corpz")
    dealer_charges: Money = setting(150, RULEBOOK, "What the Arms Dealer charges for 1 Corpz")


class Debt(Model):
    """Raising money, and bankrupt cities."""

    corpz_sale: Money = setting(30, RULEBOOK, "What the bank pays for 1 Corpz")
    loan: Money = setting(200, RULEBOOK, "The emergency loan")
    takeover: Money = setting(50, RULEBOOK, "Price of an enemy's bankrupt city")


class Score(Model):
    """What counts in a portfolio, beside cash and cities."""

    corpz: Money = setting(30, RULEBOOK, "Each army Corpz")
    stoxx: Money = setting(10, RULEBOOK, "Each Stoxx")
    holding_percent: int = setting(
        50, RULEBOOK, "Percent of its price that an active ocean or influence counts", ge=0, le=1000
    )


class BlockParty(Model):
    """What wins under the block_party victory."""

    blocks: int = setting(2, RULEBOOK, "Active blocks", ge=1, le=MAX_FIELDS)
    cash: Money = setting(2000, RULEBOOK, "Cash")
    small_table: int = setting(3, RULEBOOK, "Most starting players at a small table", ge=0, le=6)
    small_table_blocks: int = setting(3, RULEBOOK, "Blocks at a small table", ge=1, le=MAX_FIELDS)
    small_table_cash: Money = setting(3000, RULEBOOK, "Cash at a small table")


class House(Model):
    """Well-known house rules. All are off in the standard game."""

    end_after_out: int = setting(
        0, RULEBOOK, "The game ends when so many players are out; 0 for off", ge=0, lt=MAX_PLAYERS
    )
    time_limit_minutes: int = setting(
        0, RULEBOOK, "The game ends with the round in which these pass; 0 for off", ge=0, le=1440
    )
    auction: bool = setting(False, RULEBOOK, "A property that is not bought is auctioned")
    dealt_cities: int = setting(
        0, RULEBOOK, "Cities dealt to each player at the start", ge=0, le=MAX_FIELDS // MIN_PLAYERS
    )
    dealt_cities_cost: bool = setting(False, RULEBOOK, "Dealt cities cost their price")
    seat_cash: tuple[Money, ...] = setting(
        (0,) * MAX_PLAYERS,
        RULEBOOK,
        "Extra starting cash for seat 1, 2, 3 ...",
        min_length=1,
        max_length=MAX_PLAYERS,
    )
    move_dice: int = setting(1, RULEBOOK, "Movement dice, which are added", ge=1, le=MAX_MOVE_DICE)
    hand_limit: int = setting(
        0, RULEBOOK, "Most cards of each kind in a hand; 0 for off", ge=0, le=MAX_PIECES
    )
    block_fee_percent: int = setting(
        100, RULEBOOK, "Percent of the fee in a region that one player holds whole", ge=0, le=1000
    )
    fee_growth_percent: int = setting(
        0, RULEBOOK, "Percent of the printed fee that each rise adds to all fees", ge=0, le=1000
    )
    fee_growth_from: int = setting(
        20, ASSUMED, "Round in which fees first rise", ge=1, le=MAX_ROUNDS
    )
    fee_growth_every: int = setting(
        10, ASSUMED, "Rounds from one rise of the fees to the next", ge=1, le=MAX_ROUNDS
    )
    jackpot: bool = setting(
        False, RULEBOOK, "What events and News take goes to whoever lands on Vacation"
    )


class Measuring(Model):
    """The part of `Analysis` that the engine's record holds."""

    seconds_per_turn: int = setting(
        30, ASSUMED, "Seconds that one player's turn takes at a real table", ge=1, le=3600
    )
    early_round: int = setting(
        10, ASSUMED, "Round after which the early leader is noted", ge=1, le=MAX_ROUNDS
    )
    long_wait_minutes: int = setting(
        20, ASSUMED, "Minutes out of the game that count as a long wait", ge=1, le=1440
    )


class Analysis(Measuring):
    """How games are measured. Nothing here changes how they are played."""

    players: Annotated[tuple[PlayerCount, ...], COUNTS_OF_PLAYERS] = setting(
        (), ASSUMED, "Player counts that the game is sold for, such as 3..5"
    )
    bots: Annotated[tuple[BotKind, ...], KINDS_OF_BOT] = setting(
        ("family", "balanced", "learned"),
        ASSUMED,
        "Kinds of player that the game is for",
        min_length=1,
    )
