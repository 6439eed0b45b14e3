"""News cards, house rules and fields under a probe.

An event is played, to see whom it favours. By lot it is then undone, as if it had been blank.
"""

from wcsim.engine.measuring.ledger import (
    book_censorship,
    book_news,
    censor_on_trial,
    gain_of,
    note_wealth,
)
from wcsim.engine.measuring.lots import follow, rate
from wcsim.engine.rules.corners import take_jackpot
from wcsim.engine.rules.news import play_steps, read_news
from wcsim.engine.rules.news_targets import is_named
from wcsim.engine.state.choices import NOBODY, NONE
from wcsim.engine.state.dice import happens
from wcsim.engine.state.game import Game
from wcsim.engine.state.probes import FIRST_FIELD, Group, Probe
from wcsim.engine.state.table import ON_TABLE, NewsItem, Table
from wcsim.native.primitives import copy_record, scramble, seldom
from wcsim.scenario.model.news import Who
from wcsim.scenario.model.words import STOXX_TYPES

# Half would measure best, but in a game less like the real one.
LEFT_OUT = 1 / 3


@seldom
def probe_news(game: Game, seat: int) -> None:
    reference, card = game.table.reference, game.news_order[game.news_top]
    if game.probe == Probe.LEDGER and reference.news_count > 0:
        read_news_for_ledger(game, seat, reference.news[card])
    elif game.probe == Probe.EVENTS and reference.news_count > 0:
        begin_event(game, owners_named(game.table, reference.news[card]))
        is_printed = read_news(game, seat)
        game.snapshot.news_top = game.news_top
        end_event(game, card, seat, is_printed)
    else:
        read_news(game, seat)


def probe_steps(game: Game, item: NewsItem, seat: int, is_repeat: bool, subject: int) -> None:
    """`play_steps`, for a house rule or a field."""
    if game.probe == Probe.EVENTS:
        begin_event(game, owners_named(game.table, item))
    play_steps(game, item, seat, is_repeat)
    if game.probe == Probe.EVENTS:
        end_event(game, subject, seat, True)


def probe_jackpot(game: Game, seat: int, position: int) -> None:
    """A jackpot that is left out goes to the bank."""
    if game.probe == Probe.EVENTS and game.table.house.jackpot:
        begin_event(game, 0)
        take_jackpot(game, seat)
        game.snapshot.table.pot = 0
        end_event(game, FIRST_FIELD + position, seat, True)


def read_news_for_ledger(game: Game, seat: int, card: NewsItem) -> None:
    """Censoring gains the bribes, less Media's mortgage sum, and what the card would have cost."""
    table, media = game.table, censor_on_trial(game)
    note_wealth(game)
    if read_news(game, seat):
        book_news(game, card)
        if media != NONE:
            book_censorship(game, media, bribes_to_print(table))
    elif media != NONE and not table.board[media].active:
        censor = table.board[media].owner
        gain = gain_of(game, censor)
        note_wealth(game)
        set_aside(game)
        play_steps(game, card, seat, False)
        gain -= gain_of(game, censor)
        put_back(game)
        book_censorship(game, media, gain)


def bribes_to_print(table: Table) -> int:
    total = 0
    for seat in range(table.seats):
        total -= min(table.bribes[seat], 0)
    return total


@seldom
def set_aside(game: Game) -> None:
    """What follows is not counted, and `put_back` undoes it."""
    copy_record(game.snapshot, game)
    game.tally = game.scratch_tally


@seldom
def put_back(game: Game) -> None:
    """The lots that were drawn stay used, or the next event would repeat them."""
    game.tally, game.snapshot.lots.counter = game.snapshot.tally, game.lots.counter
    if not game.fault.happened:
        copy_record(game, game.snapshot)


@seldom
def begin_event(game: Game, owners: int) -> None:
    probing = game.probing
    rate(game, probing.before, True)
    probing.owners, probing.digest = owners, digest_of(game)
    probing.arm = 1 - int(happens(probing.stream, LEFT_OUT))
    if probing.arm == 0:
        set_aside(game)


@seldom
def end_event(game: Game, subject: int, drawer: int, is_played: bool) -> None:
    probing = game.probing
    is_idle = not is_played or digest_of(game) == probing.digest
    rate(game, probing.after, True)
    if probing.arm == 0:
        put_back(game)
    tally = game.tally.probes.lots[subject]
    if is_idle:
        tally.idle += 1
        return
    favoured, leader = 0, 0
    for seat in range(game.table.seats):
        favoured |= int(probing.after[seat] > probing.before[seat]) << seat
        leader = seat if probing.before[seat] > probing.before[leader] else leader
    tally.arms[probing.arm].lots += 1
    follow(game, subject, probing.arm, Group.FAVOURED, favoured)
    follow(game, subject, probing.arm, Group.DRAWER, 1 << drawer)
    follow(game, subject, probing.arm, Group.LEADER, 1 << leader)
    follow(game, subject, probing.arm, Group.OWNERS, probing.owners)


def owners_named(table: Table, item: NewsItem) -> int:
    """Of the property, the region or the oceans that the first step names, as bits."""
    step, seats = item.steps[0], 0
    if item.step_count > 0 and step.who <= Who.OCEANS:
        for position in range(table.size):
            field = table.board[position]
            if field.owner != NOBODY and is_named(field, step.who, step.index):
                seats |= 1 << field.owner
    return seats


def mixed(digest: int, number: int) -> int:
    return scramble(digest + number)


def digest_of(game: Game) -> int:
    """Differs if anything does that an event can change."""
    table, digest = game.table, int(game.over)
    for seat in range(table.seats):
        player = table.players[seat]
        digest = mixed(mixed(mixed(digest, player.cash), player.army), player.position)
        digest = mixed(mixed(digest, player.turns_to_miss), player.city_corpz)
        digest = mixed(mixed(digest, player.city_fees), player.bankrupt)
        digest = mixed(mixed(digest, player.cards[0]), player.cards[1])
        for stoxx in range(STOXX_TYPES):
            digest = mixed(digest, player.stoxx[stoxx])
    if table.fees_vary:
        for on in range(ON_TABLE + 1):
            change = table.fee_changes[on]
            digest = mixed(mixed(mixed(digest, change.lasting), change.timed), change.until)
            digest = mixed(digest, change.more_times)
    return digest
