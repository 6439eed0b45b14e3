"""Sure wins under the block_party victory: deals, then perhaps a move that needs no luck.

Nothing is remembered between questions. Each step of a way to win leaves the rest of it open, so
the bot finds it again at the next one.
"""

from wcsim.bots.heuristic.outlook import Brain
from wcsim.engine.asking import option
from wcsim.engine.measuring.recording import may
from wcsim.engine.rules.moving import card_moves
from wcsim.engine.rules.victory import cities_in_region, party_blocks, party_cash
from wcsim.engine.state.choices import (
    ARMY,
    NO,
    NOBODY,
    NONE,
    YES,
    Deal,
    Mechanic,
    Reward,
    Topic,
    topics,
)
from wcsim.engine.state.table import Field, Player, Table
from wcsim.native.primitives import apart, each_bit
from wcsim.scenario.model.limits import MAX_FIELDS
from wcsim.scenario.model.words import Kind, Victory

NO_WIN = -2  # as an answer
OUT_OF_REACH = 1 << 50  # as a sum of money, or a rank

DEALING = topics(Topic.PREPARE, Topic.SELL_CORPZ, Topic.MORTGAGE, Topic.REACTIVATE)
ON_ARRIVAL = topics(
    *(Topic.BUY, Topic.TAKE_OVER, Topic.WAR),
    *(Topic.REACTIVATE_ON_RETURN, Topic.REACTIVATE_ON_TAKEOVER),
)


@apart
def winning_answer(table: Table, me: Brain) -> int:
    """The answer to the open question that wins in this turn for sure, or NO_WIN."""
    question, player = table.question, table.players[me.seat]
    if not is_near(table, player):
        return NO_WIN
    if (DEALING >> question.topic) & 1:
        return dealing_answer(table, me)
    if question.topic == Topic.LEADER_CARD:
        return winning_move(table, me)
    if question.topic == Topic.CRUISE:
        return NO_WIN if winning_move(table, me) == NO_WIN else NONE
    here = table.board[player.position]
    if question.topic == Topic.BONUS:
        wins = wins_on(table, player, here, player.cash + table.bonus.cash)
        return Reward.CASH if wins and option(table, 0) == Reward.CASH else NO_WIN
    if (ON_ARRIVAL >> question.topic) & 1:
        return YES if wins_on(table, player, here, player.cash) else NO_WIN
    if question.topic == Topic.BUY_ARMS:
        return NO if wins_with(table, player, table.events.dealer_pays) else NO_WIN
    if question.topic == Topic.ACCEPT_TRADE:
        return YES if wins_with(table, player, question.amount) else NO_WIN
    if question.topic == Topic.CENSOR:
        bribes = 0
        for seat in range(table.seats):
            bribes += max(table.bribes[seat], 0)
        return YES if wins_with(table, player, bribes) else NO_WIN
    return NO_WIN


def dealing_answer(table: Table, me: Brain) -> int:
    topic = table.question.topic
    if not find_way(table, me):
        return NO_WIN
    if topic == Topic.PREPARE:
        return me.step.deal
    # A plug-in may have begun another deal than the one that wins.
    deal = Deal.SELL_CORPZ if topic == Topic.SELL_CORPZ else Deal.REACTIVATE
    deal = Deal.MORTGAGE if topic == Topic.MORTGAGE else deal
    return me.step.place if deal == me.step.deal else NO_WIN


def is_near(table: Table, player: Player) -> bool:
    """One turn completes one region at most."""
    return table.rules.victory == Victory.BLOCK_PARTY and player.regions >= party_blocks(table) - 1


def has_blocks(table: Table, player: Player) -> bool:
    """Only cash can be lacking."""
    is_the_goal = table.rules.victory == Victory.BLOCK_PARTY
    return is_the_goal and player.blocks >= party_blocks(table)


def wins_with(table: Table, player: Player, money: int) -> bool:
    return player.cash + money >= party_cash(table) and has_blocks(table, player)


def arrival_cost(table: Table, player: Player, field: Field) -> int:
    """What the mover pays to make a city their own and active, without a die, or gets for arms."""
    if field.kind == Kind.ARMS_DEALER and player.army > 0:
        return -table.events.dealer_pays
    if field.kind != Kind.CITY:
        return OUT_OF_REACH
    if field.owner == NOBODY:
        return field.price if may(player, Mechanic.CITIES) else OUT_OF_REACH
    is_own = field.owner == table.mover
    if not field.active:
        return field.mortgage + table.debt.takeover * (not is_own)
    falls = field.corpz == 0 and player.army > 0 and may(player, Mechanic.WAR)
    return 0 if falls and not is_own else OUT_OF_REACH


def wins_on(table: Table, player: Player, field: Field, cash: int) -> bool:
    """Arriving on this field with so much cash."""
    lacking = party_blocks(table) - player.blocks
    if lacking <= 0 and cash >= party_cash(table):
        return True
    if field.region != NONE:
        size = table.reference.region_size[field.region]
        lacking -= cities_in_region(table, player, field.region) == size - 1
    return lacking <= 0 and cash - arrival_cost(table, player, field) >= party_cash(table)


def reward_due(table: Table, player: Player, steps: int) -> int:
    """The cash that a move of so many steps can bring at field 0."""
    passes = player.position + steps >= table.size and not player.has_loan
    return table.bonus.cash * (passes and may(player, Mechanic.BONUS_CASH))


def sure_moves(table: Table, me: Brain) -> int:
    """A bit for each number of steps that a Leader card allows."""
    return card_moves(table, me) * may(table.players[me.seat], Mechanic.LEADER_CARDS)


def stops_on(table: Table, player: Player, field: Field, steps: int) -> bool:
    """The buying round ignores all but a city for sale."""
    return not player.buying or player.position + steps >= table.size or field.owner == NOBODY


def winning_move(table: Table, me: Brain) -> int:
    """The steps of a Leader card, NONE if every roll wins, or NO_WIN."""
    player, moves = table.players[me.seat], sure_moves(table, me)
    if wins_with(table, player, reward_due(table, player, 1)):
        return NONE
    for steps in each_bit(moves):
        field = table.board[(player.position + steps) % table.size]
        cash = player.cash + reward_due(table, player, steps)
        if stops_on(table, player, field, steps) and wins_on(table, player, field, cash):
            return steps
    return NO_WIN


@apart
def find_way(table: Table, me: Brain) -> bool:
    """Whether the deals that are left, and the move, can win. If so, `me.step` is the next deal."""
    player, moves = table.players[me.seat], sure_moves(table, me)
    if not is_near(table, player) or table.deals_left == 0:
        return False
    if player.regions >= party_blocks(table):
        reward = reward_due(table, player, 1)
        if plan_deals(table, me, NONE, 0, 0) or plan_deals(table, me, NONE, -reward, 0):
            return True
    for steps in each_bit(moves):  # noqa: SIM110 (machine code has no generators)
        if plan_move(table, me, steps):
            return True
    return False


def plan_move(table: Table, me: Brain, steps: int) -> bool:
    player = table.players[me.seat]
    field = table.board[(player.position + steps) % table.size]
    reward, due = reward_due(table, player, steps), arrival_cost(table, player, field)
    if reward > 0 and plan_deals(table, me, NONE, -reward, 0):
        return True
    if due == OUT_OF_REACH or field.owner == me.seat or not stops_on(table, player, field, steps):
        return False
    needs_army = field.active or field.kind == Kind.ARMS_DEALER
    return plan_deals(table, me, field.region, due - reward, int(needs_army))


def block_rank(table: Table, player: Player, region: int, gained: int) -> int:
    """Orders the regions that the player owns whole by what reactivating them costs.

    `gained` is the region in which the move will add a city, or NONE.
    """
    cities, debt = int(region == gained), 0
    for index in range(player.property_count):
        field = table.board[player.properties[index]]
        cities += field.region == region
        debt += field.mortgage * ((field.region == region) & (not field.active))
    is_whole = cities == table.reference.region_size[region]
    return debt * MAX_FIELDS + region if is_whole else OUT_OF_REACH


def last_block(table: Table, player: Player, gained: int) -> int:
    """The rank of the dearest block that the party needs."""
    last = -1
    for _ in range(party_blocks(table)):
        following = OUT_OF_REACH
        for region in range(table.reference.region_count):
            rank = block_rank(table, player, region, gained)
            following = min(following, rank) if rank > last else following
        last = following
    return last


def is_needed(table: Table, player: Player, field: Field, gained: int, last: int) -> bool:
    return field.region != NONE and block_rank(table, player, field.region, gained) <= last


def plan_deals(table: Table, me: Brain, gained: int, due: int, kept: int) -> bool:
    """Sales first, then the reactivations. The move will cost `due`, and need `kept` Corpz."""
    player, step = table.players[me.seat], me.step
    completes = gained != NONE and block_rank(table, player, gained, gained) != OUT_OF_REACH
    if player.regions + completes < party_blocks(table):
        return False
    last = last_block(table, player, gained)
    step.deal, step.deals, debt = Deal.DONE, table.deals_left, 0
    for index in range(player.property_count):
        field = table.board[player.properties[index]]
        if not field.active and is_needed(table, player, field, gained, last):
            step.deal, step.place = Deal.REACTIVATE, field.position
            step.deals -= 1
            debt += field.mortgage
    short = debt + max(party_cash(table) + due, 0) - player.cash
    if short <= 0 or step.deals < 0:
        return step.deals >= 0
    step.deal, step.corpz = Deal.DONE, player.army + player.city_corpz - kept
    short -= plan_mortgages(table, me, gained, last)
    return plan_sales(table, me, kept) >= short


def plan_mortgages(table: Table, me: Brain, gained: int, last: int) -> int:
    """What the properties outside the party raise, taking those first that give most per deal."""
    player, step, price = table.players[me.seat], me.step, table.debt.corpz_sale
    raised, above = 0, OUT_OF_REACH
    for _ in range(player.property_count):
        best, best_rank = table.board[0], -1
        for index in range(player.property_count):
            field = table.board[player.properties[index]]
            per_deal = (field.mortgage + field.corpz * price) // (field.corpz + 1)
            rank = per_deal * MAX_FIELDS + field.position
            if field.active and best_rank < rank < above:
                best, best_rank = field, rank
        above = best_rank
        if (
            best_rank < 0
            or best.corpz >= step.deals
            or is_needed(table, player, best, gained, last)
        ):
            continue
        has_spare_deals = step.deals > step.corpz + player.stoxx_count
        if best.mortgage >= max(price, table.market.bank_pays) or has_spare_deals:
            begin_with(me, Deal.SELL_CORPZ if best.corpz > 0 else Deal.MORTGAGE, best.position)
            raised += best.mortgage + best.corpz * price
            step.deals -= best.corpz + 1
            step.corpz -= best.corpz
    return raised


def plan_sales(table: Table, me: Brain, kept: int) -> int:
    """What Corpz and Stoxx raise in the deals that are still left, the dearer kind first."""
    player, step = table.players[me.seat], me.step
    corpz, stoxx = min(step.corpz, step.deals), min(player.stoxx_count, step.deals)
    if table.debt.corpz_sale >= table.market.bank_pays:
        stoxx = min(stoxx, step.deals - corpz)
    else:
        corpz = min(corpz, step.deals - stoxx)
    if corpz > 0:
        source = ARMY
        for index in range(player.property_count):
            if player.army <= kept and table.board[player.properties[index]].corpz > 0:
                source = player.properties[index]
        begin_with(me, Deal.SELL_CORPZ, source)
    elif stoxx > 0:
        begin_with(me, Deal.SELL_STOXX, NONE)
    return corpz * table.debt.corpz_sale + stoxx * table.market.bank_pays


def begin_with(me: Brain, deal: int, place: int) -> None:
    """Unless the plan has its first deal already."""
    if me.step.deal == Deal.DONE:
        me.step.deal, me.step.place = deal, place
