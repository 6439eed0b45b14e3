"""The public table: everything that every player can see."""

from typing import Annotated, Any

from wcsim.engine.state.choices import NOBODY
from wcsim.native.records import REF, Big, Small, record
from wcsim.scenario.model.house_rules import Measure, Relation, Trigger
from wcsim.scenario.model.limits import (
    MAX_ATTACKS,
    MAX_BORDER,
    MAX_BORDER_DICE,
    MAX_CONDITIONS,
    MAX_FIELDS,
    MAX_HOUSE_RULES,
    MAX_MOVE_DICE,
    MAX_NEWS_CARDS,
    MAX_NEWS_STEPS,
    MAX_PLAYERS,
    MAX_SIDES,
    MAX_SLOTS,
    MIN_FIELDS,
)
from wcsim.scenario.model.news import Effect, Thing, Who
from wcsim.scenario.model.settings import (
    BlockParty,
    Bonus,
    Debt,
    Events,
    Market,
    Measuring,
    Rules,
    Score,
    Start,
)
from wcsim.scenario.model.words import STOXX_TYPES, WILD, Kind

CARD_FACES = WILD + 1
SIZES = MAX_SLOTS + 1
# No war can use more Corpz than this.
LARGEST_FORCE = MAX_ATTACKS * MAX_SLOTS
LONGEST_MOVE = max(MAX_MOVE_DICE * MAX_SIDES, MAX_FIELDS)
# So many fields of the `Track` are summed at once. A longest move is a whole number of stretches.
STRETCH = MIN_FIELDS
assert LONGEST_MOVE % STRETCH == 0
ENDLESS = 1 << 20  # as a round or a moment
# A change of fees lies on a property, by its position, on a seat, or on the whole table.
ON_SEAT, ON_TABLE = MAX_FIELDS, MAX_FIELDS + MAX_PLAYERS

PerStoxx = Annotated[list[int], STOXX_TYPES]
PerSeat = Annotated[list[Big], MAX_PLAYERS]
FieldBits = Annotated[list[Big], 2]  # a bit per position, 64 to a word
Dice = Annotated[list[int], MAX_SLOTS]
Laps = Annotated[list[float], 2 * MAX_FIELDS]
ByWar = Annotated[list[list[list[float]]], MAX_ATTACKS + 1, LARGEST_FORCE + 1, SIZES]


@record
class Field:
    kind: Kind
    owner: int  # a seat, or NOBODY
    corpz: int
    fee: int  # what a visitor owes now; 0 unless it is an owned, active city or ocean
    converts: int  # the Corpz that an owned, active influence converts; otherwise 0
    active: bool  # owned, and not bankrupt
    censors: bool
    position: int
    region: int  # NONE without one
    price: int
    mortgage: int
    border: int
    slots: int
    usual_garrison: int  # what a placement with every die gives: rounded, and on average
    mean_garrison: float
    mean_fee: float
    landing: float  # the chance that a rolled move ends here
    stoxx: Annotated[list[Small], MAX_SLOTS]  # what each slot shows, or NONE
    stoxx_covered: Annotated[list[Small], SIZES]  # these three go by the number of Corpz
    fees: Annotated[list[int], SIZES]  # as they apply now
    values: Annotated[list[int], SIZES]


@record
class Track:
    """The numbers of the fields that bots sum over the next roll, side by side for vector code.

    They go by position, and on into a second lap, so that a stretch need not wrap round.
    """

    owner: Laps
    fee: Laps
    stoxx: Laps  # how many its owner collects
    price: Laps  # 0 unless it is for sale
    ways: Annotated[list[float], LONGEST_MOVE + 1]  # by steps, as in the `Reference`


@record
class Player:
    cash: Big
    army: Big
    position: int
    turns_to_miss: int
    alive: bool
    buying: bool  # still in the buying round
    has_loan: bool
    just_cruised: bool
    group: int
    forbidden: int  # a bit per Mechanic
    cards: Annotated[list[int], 2]  # how many, by Deck
    stoxx: PerStoxx
    # Running totals, kept by `stoxx` and `holdings`.
    stoxx_count: int
    stoxx_types: int
    most_of_a_type: int
    oceans: int  # active ones
    influences: int  # active ones
    bankrupt: int
    mortgageable: int
    airlift_targets: int  # cities with room for one
    city_corpz: int
    city_fees: int
    ocean_fees: int
    city_value: int
    regions: Small  # in which the player owns every city
    blocks: Small  # those of them with no bankrupt city
    holding_value: Big
    mortgage_credit: int  # the mortgage sums of the active properties
    mortgage_debt: int  # and of the bankrupt ones
    least_debt: int  # the lowest mortgage sum among the bankrupt ones, if there are any
    owned_bits: FieldBits
    active_bits: FieldBits
    property_count: int
    properties: Annotated[list[Small], MAX_FIELDS]  # positions, in the order of acquisition


@record
class Question:
    """The legal answers are the first `count` options, or in a range `count` numbers from `low`."""

    topic: int  # a Topic
    seat: int
    field: int  # the position that it is about, or NONE
    is_range: bool
    amount: Big  # the price, fee or debt at stake; for a trade, the Stoxx type
    low: Big
    count: Big
    option_bits: Big  # the options again, by `asking.bit_of`, so that a check needs no search
    options: Annotated[list[int], MAX_FIELDS + 1]


@record
class BorderRoll:
    purpose: int  # a Crossing
    source: int
    dice: int
    cards_played: int
    cards: Dice


@record
class War:
    attacker: int
    source: int
    fee: int
    attacks_left: int  # counting the one being fought
    dice: int
    cards_played: int  # by the side that is rolling
    attack: Dice  # highest first
    defence: Dice


@record
class Trade:
    """An offer, from the proposer's side."""

    proposer: int
    partner: int
    take: PerStoxx
    give: PerStoxx
    money: Big  # paid by the proposer; negative if received


@record
class NewsStep:
    effect: Effect
    who: Who
    index: int  # the position or region that `who` names
    to: Who
    to_index: int
    thing: Thing
    amount: int
    rounds: int
    otherwise: bool
    is_personal: bool
    places: FieldBits


@record
class NewsItem:
    step_count: int
    steps: Annotated[list[NewsStep], MAX_NEWS_STEPS]


@record
class Check:
    """A rule's condition."""

    measure: Measure
    relation: Relation
    number: int
    sides: int


@record
class OwnRule:
    when: Trigger
    is_personal: bool
    repeats: bool  # some step is personal
    player_wins: bool  # a step names the player as the winner
    is_timed: bool
    is_timer: bool
    follows_out: bool  # it waits for players to go out
    places: FieldBits
    check_count: int
    checks: Annotated[list[Check], MAX_CONDITIONS]
    effect: NewsItem


@record
class HouseSettings:
    """The section `house`, without the cash by seat."""

    end_after_out: int
    time_limit_minutes: int
    auction: bool
    dealt_cities: int
    dealt_cities_cost: bool
    move_dice: int
    hand_limit: int
    block_fee_percent: int
    fee_growth_percent: int
    fee_growth_from: int
    fee_growth_every: int
    jackpot: bool


@record
class FeeChange:
    """In percent, but for the factor."""

    lasting: Big
    more_times: int  # the factor, less 1
    timed: int
    until: int  # the `Table.moment` at which the timed one is over


@record
class Reference:
    """What never changes in a run: News cards, house rules, and exact odds for the bots."""

    news_count: int
    news: Annotated[list[NewsItem], MAX_NEWS_CARDS]
    region_count: int
    region_size: Annotated[list[int], MAX_FIELDS]
    region_bits: Annotated[list[FieldBits], MAX_FIELDS]
    face_count: Annotated[list[int], 2]
    faces: Annotated[list[list[int]], 2, CARD_FACES]  # the different cards of each deck, rising
    box: Annotated[list[list[int]], 2, CARD_FACES]  # how many of each card exist
    deck_size: Annotated[list[int], 2]
    top_price: int
    most_slots: int
    mean_fee: float  # of a city after its placement
    fee_step: float  # what each Corpz of such a placement adds to the fee
    crossing: Annotated[list[list[float]], MAX_BORDER + 1, CARD_FACES]  # by border and card
    placed: Annotated[
        list[list[list[float]]], MAX_BORDER + 1, MAX_BORDER_DICE + 1, MAX_BORDER_DICE + 1
    ]  # by border, dice and Corpz across
    # By attacks left, force and garrison; without cards, and under the best choice of dice.
    capture: ByWar
    losses: ByWar
    best_dice: Annotated[list[list[list[Small]]], MAX_ATTACKS + 1, LARGEST_FORCE + 1, SIZES]
    capture_by_dice: Annotated[
        list[list[list[list[float]]]], MAX_ATTACKS + 1, LARGEST_FORCE + 1, SIZES, SIZES
    ]
    censors: FieldBits
    mean_price: float  # of a city
    holding_count: int
    holdings: Annotated[list[Small], MAX_FIELDS]  # the positions of the oceans and influences
    # By steps: how many throws of the movement dice show so many, and so many at most.
    ways: Annotated[list[int], LONGEST_MOVE + 1]
    ways_up_to: Annotated[list[int], LONGEST_MOVE + 1]
    conversion: float  # the chance that an enemy influence converts, after a rolled move
    seat_cash: Annotated[list[int], MAX_PLAYERS]
    last_round: int  # by the portfolio victory or a rule that ends the game; else ENDLESS
    # By position.
    printed_fees: Annotated[list[list[int]], MAX_FIELDS, SIZES]
    printed_mean_fee: Annotated[list[float], MAX_FIELDS]
    windfall: Annotated[list[Big], MAX_FIELDS]  # the cash that a visitor is sure to gain or lose
    effects: Annotated[list[NewsItem], MAX_FIELDS]
    rule_count: int
    rules: Annotated[list[OwnRule], MAX_HOUSE_RULES]


@record
class Table:
    # First, since machine code reaches the start of a record with shorter instructions.
    players: Annotated[list[Player], MAX_PLAYERS]
    board: Annotated[list[Field], MAX_FIELDS]
    reference: Annotated[Reference, REF]
    size: int  # fields on the board
    seats: int
    alive: int
    round: int  # from 1
    mover: int
    for_sale: int  # properties that the bank still has
    hq: int  # its position, or NONE
    bank_stoxx: PerStoxx
    bank_stoxx_count: int
    # Running totals over the whole board, kept by `holdings`.
    city_fees: int
    city_corpz: int
    holdings_price: int  # of the oceans and influences that are for sale
    garrisoned: FieldBits
    forbidden: int  # a bit for each Mechanic that anybody is forbidden
    start: Start
    rules: Rules
    bonus: Bonus
    market: Market
    events: Events
    debt: Debt
    score: Score
    block_party: BlockParty
    analysis: Measuring
    cruise_factor: int
    ocean_fees: Annotated[list[int], MAX_FIELDS + 1]  # by the owner's active oceans
    house: HouseSettings
    longest_move: int
    throws: int  # in how many ways the movement dice can fall
    hand_limit: int  # beyond any pile, if there is none
    triggers: int  # a bit for each Trigger that a rule has
    # What the house rules add up to. Without any, each of these costs a turn one test.
    has_extras: bool  # `extras` has work in each turn
    fees_vary: bool
    ends_early: bool  # by a house rule, and in a way that players can see coming
    scores: bool  # the portfolio decides, or may at any moment
    blocks_count: bool  # for the victory, or for the fees
    has_windfalls: bool
    # What is going on at this moment.
    last_round: int  # as far as can be told now
    moment: int  # counts the starts of rounds and turns, if `has_extras`
    next_expiry: int  # the moment at which the next timed change of fees ends, or ENDLESS
    fee_rise: int  # in percent of the printed fee
    fee_level: float  # the factor on all printed fees
    pot: Big
    drawer: int  # of the News card, or whom the rule or field is about
    question: Question
    deals_left: int  # to the mover, counting the one being made; 0 once the deals are over
    border_roll: BorderRoll
    war: War
    trade: Trade
    news_card: int  # its index in `reference.news`
    bribes: PerSeat  # positive to censor, negative to print
    craps_point: int
    craps_stakes: PerSeat  # positive on pass, negative on not-pass
    track: Track
    fee_changes: Annotated[list[FeeChange], ON_TABLE + 1]


def has_field(fields: FieldBits, position: int) -> bool:
    return (fields[position >> 6] >> (position & 63)) & 1 == 1


def has_any(held: FieldBits, wanted: FieldBits) -> bool:
    return (wanted[0] & held[0]) | (wanted[1] & held[1]) != 0


def has_all(held: FieldBits, wanted: FieldBits) -> bool:
    return (wanted[0] & ~held[0]) | (wanted[1] & ~held[1]) == 0


def flip_field(fields: FieldBits, position: int, flips: bool) -> None:
    fields[position >> 6] ^= int(flips) << (position & 63)


def stretch_ahead(track: Any, start: int, moved: int, *rows: str) -> list[Any]:
    """For vectorised functions: `ways` and these rows, for the fields after `start`."""
    ways = track["ways"][moved:][1 : STRETCH + 1]
    return [ways, *(track[row][start:][1 : STRETCH + 1] for row in rows)]


def show_on_track(table: Table, field: Field) -> None:
    """After any change to the field."""
    track = table.track
    for lap in range(2):
        spot = field.position + lap * table.size
        track.owner[spot], track.fee[spot] = field.owner, field.fee
        track.stoxx[spot] = field.stoxx_covered[field.corpz]
        track.price[spot] = field.price * (field.owner == NOBODY)
