from wcsim.plugin import (
    NONE,
    Deal,
    Deck,
    Kind,
    Topic,
    based_on,
    below,
    compiled,
    happens,
    is_legal,
    option,
    portfolio,
)


@based_on("warlord")
def plain(table, me):
    """Answers everything itself, from what the reference says that a bot can read."""
    question, player = table.question, table.players[me.seat]
    me.memory[0] += 1
    if question.topic == Topic.PREPARE:
        return Deal.MIXED_SET if is_legal(table, Deal.MIXED_SET) else Deal.DONE
    if question.topic == Topic.BUY:
        is_city = table.board[question.field].kind == Kind.CITY
        return player.cash - question.amount > 600 and (is_city or happens(me.stream, 0.5))
    if question.topic == Topic.BRIBE_SIDE:
        return NONE
    seen = table.round + table.mover + table.size + player.army + player.position
    seen += portfolio(table, player) + player.cards[Deck.LEADER] + player.stoxx[0]
    seen += me.hand[Deck.GENERAL][3] + int(me.memory[0]) + table.bonus.cash + table.debt.loan
    for position in player.properties:
        field = table.board[position]
        seen += field.price + field.mortgage + field.fee + field.corpz + field.border + field.region
    return option(table, (seen + below(me.stream, 2)) % question.count)


fast = compiled(plain)
