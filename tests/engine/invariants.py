"""What must hold after every turn, recounted without the engine's running totals."""

import sys
from collections import Counter
from functools import reduce

from wcsim.analysis.position import PARTS, Holding, PlayerPosition, portfolio_parts
from wcsim.engine.rules.victory import itemise_portfolio, portfolio
from wcsim.engine.state.choices import NOBODY
from wcsim.engine.state.table import ON_SEAT, ON_TABLE
from wcsim.engine.state.tally import WHOLE_WIN, Ending
from wcsim.scenario.model.words import PROPERTY_KINDS, STOXX_TYPES, Kind


def unbooked_cash(game):
    """The players' cash, less all that the bank's ledger says it has paid out on balance."""
    table, tally = game.table, game.tally
    cash = sum(player.cash for player in table.players[: table.seats])
    return cash - sum(tally.from_bank) + sum(tally.to_bank)


def check_pieces(game):
    """Stoxx and cards are conserved, and nothing is negative."""
    table, reference = game.table, game.table.reference
    players = table.players[: table.seats]
    for kind in range(STOXX_TYPES):
        held = [table.bank_stoxx[kind], *(player.stoxx[kind] for player in players)]
        assert min(held) >= 0 and sum(held) == table.market.supply
    for deck, pile in enumerate(game.piles):
        hands = [mind.hand[deck][:] for mind in game.minds[: table.seats]]
        assert [sum(hand) for hand in hands] == [player.cards[deck] for player in players]
        assert min(map(min, hands)) >= 0
        cards = [sum(held) for held in zip(*hands, strict=True)]
        for card in (pile.cards[:] * 2)[pile.top : pile.top + pile.count]:
            cards[card] += 1
        assert cards == reference.box[deck][:]
    for player in players:
        assert min(player.cash, player.army, player.turns_to_miss) >= 0
        assert 0 <= player.position < table.size
        if not player.alive:
            assert player.cash == player.army == player.property_count == 0
            assert not any(player.stoxx) and not any(player.cards)
    assert table.alive == sum(player.alive for player in players) > 0
    assert not any(game.news_debts)
    assert game.agenda.count == 0 or game.over
    assert table.pot >= 0 and (table.house.jackpot or table.pot == 0)
    if table.house.hand_limit:
        assert max(max(player.cards) for player in players) <= table.house.hand_limit
    if table.house.end_after_out:
        assert table.seats - table.alive <= table.house.end_after_out


def fee_due(table, field, printed, fields):
    """Under the house rules, from a printed fee. `fields` are all that its owner has."""
    if not table.fees_vary:
        return printed
    changes = [table.fee_changes[ON_TABLE], table.fee_changes[field.position]]
    changes += [table.fee_changes[ON_SEAT + field.owner]] * (field.owner != NOBODY)
    is_block = whole_regions(table, [x for x in fields if x.active and x.region == field.region])
    percents = [100 + table.fee_rise, table.house.block_fee_percent if is_block else 100]
    percents.append(100 + sorted((-100, sum(each.lasting for each in changes), 1000))[1])
    percents += [100 + each.timed for each in changes if each.until > table.moment]
    percents += [100 * (1 + each.more_times) for each in changes]
    return min(reduce(lambda fee, percent: fee * percent // 100, percents, printed), 10**7)


def whole_regions(table, fields):
    on_board = Counter(field.region for field in table.board[: table.size] if field.region >= 0)
    held = Counter(field.region for field in fields)
    return sum(held[region] == size for region, size in on_board.items())


def positions(words):
    bits = f"{int.from_bytes(bytes(words), sys.byteorder):b}"
    return [position for position, bit in enumerate(reversed(bits)) if bit == "1"]


def check_board_totals(table):
    board, track = table.board[: table.size], table.track
    players = table.players[: table.seats]
    assert table.city_fees == sum(player.city_fees for player in players)
    assert table.city_corpz == sum(player.city_corpz for player in players)
    shown = [
        (x.owner, x.fee, x.stoxx_covered[x.corpz], x.price * (x.owner == NOBODY)) for x in board
    ]
    rows = (row[: 2 * table.size] for row in (track.owner, track.fee, track.stoxx, track.price))
    assert list(zip(*rows, strict=True)) == 2 * shown
    assert positions(table.garrisoned) == [field.position for field in board if field.corpz]
    holdings = table.reference.holdings[: table.reference.holding_count]
    assert table.holdings_price == sum(shown[position][-1] for position in holdings)


def check_totals(game):
    table = game.table
    owned = {seat: [] for seat in range(NOBODY, table.seats)}
    for field in table.board[: table.size]:
        owned[field.owner].append(field)
        assert 0 <= field.corpz <= (field.slots if field.active else 0)
    for fields in owned.values():
        alike = Counter(field.kind for field in fields if field.active)
        for field in fields:
            printed = (
                table.reference.printed_fees[field.position] if table.fees_vary else field.fees
            )
            fee = {
                Kind.CITY: printed[field.corpz],
                Kind.OCEAN: table.ocean_fees[alike[Kind.OCEAN]],
            }
            fee = fee_due(table, field, fee.get(field.kind, 0), fields)
            assert field.kind != Kind.CITY or field.fees[field.corpz] == fee
            converts = (
                alike[Kind.INFLUENCE] * table.rules.influence_corpz * (field.kind == Kind.INFLUENCE)
            )
            assert (field.fee, field.converts) == ((fee, converts) if field.active else (0, 0))
    assert table.bank_stoxx_count == sum(table.bank_stoxx)
    assert not any(field.active for field in owned[NOBODY])
    assert table.for_sale == sum(field.kind in PROPERTY_KINDS for field in owned[NOBODY])
    check_board_totals(table)
    for seat, player in enumerate(table.players[: table.seats]):
        active = [field for field in owned[seat] if field.active]
        cities = [field for field in active if field.kind == Kind.CITY]
        percent = table.score.holding_percent
        recount = {
            "regions": whole_regions(table, owned[seat]),
            "blocks": whole_regions(table, active),
            "stoxx_count": sum(player.stoxx),
            "stoxx_types": sum(count > 0 for count in player.stoxx),
            "most_of_a_type": max(player.stoxx),
            "oceans": sum(field.kind == Kind.OCEAN for field in active),
            "influences": sum(field.kind == Kind.INFLUENCE for field in active),
            "bankrupt": len(owned[seat]) - len(active),
            "mortgageable": sum(field.corpz == 0 for field in active),
            "airlift_targets": sum(
                city.corpz < min(city.slots, table.rules.airlift_garrison) for city in cities
            ),
            "city_corpz": sum(city.corpz for city in cities),
            "city_fees": sum(city.fees[city.corpz] for city in cities),
            "ocean_fees": sum(field.fee for field in active if field.kind == Kind.OCEAN),
            "city_value": sum(city.values[city.corpz] for city in cities),
            "holding_value": sum(f.price * percent // 100 for f in active if f.kind != Kind.CITY),
            "mortgage_credit": sum(field.mortgage for field in active),
            "mortgage_debt": sum(field.mortgage for field in owned[seat] if not field.active),
        }
        assert {name: getattr(player, name) for name in recount} == recount
        for hand, bits in zip(game.minds[seat].hand, game.minds[seat].holds, strict=True):
            assert bits == sum(1 << card for card, count in enumerate(hand) if count)
        assert positions(player.owned_bits) == [field.position for field in owned[seat]]
        assert positions(player.active_bits) == [field.position for field in active]
        debts = [field.mortgage for field in owned[seat] if not field.active]
        assert not debts or player.least_debt == min(debts)
        listed = sorted(player.properties[: player.property_count])
        assert listed == [field.position for field in owned[seat]]


def check_portfolios(game, scenario):
    """Against the scorer for real tables, which shares no code with the engine."""
    table = game.table
    board = table.board[: table.size]
    for seat, player in enumerate(table.players[: table.seats]):
        holdings = [
            Holding(scenario.board[field.position], field.corpz, not field.active)
            for field in board
            if field.owner == seat
        ]
        position = PlayerPosition("", player.cash, player.army, sum(player.stoxx), holdings)
        expected, parts = portfolio_parts(position, scenario), [0] * len(PARTS)
        itemise_portfolio(table, player, parts)
        assert parts == [expected[part] for part in PARTS]
        assert portfolio(table, player) == sum(expected.values())


def check_outcome(game):
    table, outcome = game.table, game.outcome
    places, shares = outcome.place[: table.seats], outcome.win_share[: table.seats]
    alive = [seat for seat in range(table.seats) if table.players[seat].alive]
    winners = [seat for seat, share in enumerate(shares) if share]
    assert sorted(places) == list(range(1, table.seats + 1))
    assert all(places[seat] <= len(alive) for seat in alive)
    assert all(places[seat] <= len(winners) for seat in winners)
    assert {shares[seat] * len(winners) for seat in winners} == {WHOLE_WIN}
    assert (outcome.ending == Ending.LAST_STANDING) == (len(alive) == 1)
    assert 1 <= outcome.rounds <= table.rules.round_cap
    assert outcome.turns <= outcome.rounds * table.seats
    if outcome.ending == Ending.UNFINISHED:
        assert outcome.rounds == table.rules.round_cap
    named = [seat for seat in alive if game.named >> seat & 1]
    assert bool(named) == (outcome.ending == Ending.NAMED_WINNER)
    if outcome.ending != Ending.BLOCK_PARTY:
        best = max(outcome.portfolio[seat] for seat in named or alive)
        assert winners == [seat for seat in named or alive if outcome.portfolio[seat] == best]
