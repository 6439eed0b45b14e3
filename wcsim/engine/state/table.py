"""The public table: everything that every player can see."""

from typing import Annotated

from wcsim.native.records import REF, Big, Small, record
from wcsim.scenario.model.limits import (
    MAX_ATTACKS,
    MAX_BORDER,
    MAX_BORDER_DICE,
    MAX_FIELDS,
    MAX_NEWS_CARDS,
    MAX_NEWS_STEPS,
    MAX_PLAYERS,
    MAX_SLOTS,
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

PerStoxx = Annotated[list[int], STOXX_TYPES]
PerSeat = Annotated[list[Big], MAX_PLAYERS]
FieldBits = Annotated[list[Big], 2]  # a bit per position; the even ones, then the odd ones
Dice = Annotated[list[int], MAX_SLOTS]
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
    fees: Annotated[list[int], SIZES]
    values: Annotated[list[int], SIZES]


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
    city_corpz: int
    city_fees: int
    city_value: int
    regions: Small  # in which the player owns every city
    blocks: Small  # those of them with no bankrupt city
    holding_value: Big
    mortgage_debt: int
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
    otherwise: bool


@record
class NewsItem:
    step_count: int
    steps: Annotated[list[NewsStep], MAX_NEWS_STEPS]


@record
class Reference:
    """What never changes in a run: the News cards, and exact odds for the bots."""

    news_count: int
    news: Annotated[list[NewsItem], MAX_NEWS_CARDS]
    region_count: int
    region_size: Annotated[list[int], MAX_FIELDS]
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
    kills: ByWar
    best_dice: Annotated[list[list[list[Small]]], MAX_ATTACKS + 1, LARGEST_FORCE + 1, SIZES]
    capture_by_dice: Annotated[
        list[list[list[list[float]]]], MAX_ATTACKS + 1, LARGEST_FORCE + 1, SIZES, SIZES
    ]
    mean_price: float  # of a city
    holding_count: int
    holdings: Annotated[list[Small], MAX_FIELDS]  # the positions of the oceans and influences


@record
class Table:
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
    # What is going on at this moment.
    question: Question
    deals_left: int  # to the mover, counting the one being made; 0 once the deals are over
    border_roll: BorderRoll
    war: War
    trade: Trade
    news_card: int  # its index in `reference.news`
    bribes: PerSeat  # positive to censor, negative to print
    craps_point: int
    craps_stakes: PerSeat  # positive on pass, negative on not-pass
    players: Annotated[list[Player], MAX_PLAYERS]
    board: Annotated[list[Field], MAX_FIELDS]
