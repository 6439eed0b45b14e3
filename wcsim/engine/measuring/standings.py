"""Follows who leads, and adds a finished game to the tallies."""

from wcsim.engine.measuring.clocks import count_ending
from wcsim.engine.rules.victory import itemise_portfolio, portfolio
from wcsim.engine.state.choices import NOBODY
from wcsim.engine.state.game import Game
from wcsim.engine.state.tally import (
    BINS,
    CERTAIN,
    CHECKPOINTS,
    NEGATIVE_BINS,
    OCTAVE,
    PARTS,
    Ending,
)
from wcsim.native.primitives import bit_length, call_address
from wcsim.scenario.model.words import STOXX_TYPES, Kind

END = CHECKPOINTS - 1
BEYOND_ANY = 1 << 62  # as a portfolio
# Later rounds are judged two at a time, which saves more than it blurs.
JUDGED_THROUGHOUT = 20
# Two games in seven are judged, since the model errs more than the dice. Seven meets every seating.
JUDGED_GAMES, OF_GAMES = 2, 7


def bin_of(value: int, unit: int) -> int:
    """The histogram bin of a value. Negative values mirror the positive ones."""
    size = (value if value >= 0 else -1 - value) // unit
    octaves = bit_length(size // (2 * OCTAVE))
    offset = octaves * OCTAVE + (size >> octaves)
    if value < 0:
        return max(NEGATIVE_BINS - 1 - offset, 0)
    return min(NEGATIVE_BINS + offset, BINS - 1)


def is_judged(game: Game) -> bool:
    return game.judge.address != 0 and (game.outcome.number - 1) % OF_GAMES < JUDGED_GAMES


def note_portfolios(game: Game, checkpoint: int) -> None:
    """A player who is out has a portfolio of 0."""
    table = game.table
    for seat in range(table.seats):
        itemise_portfolio(table, table.players[seat], game.course.parts[checkpoint][seat])


def note_round(game: Game) -> None:
    """After a whole round. On equal portfolios the leader stays the leader."""
    table, course = game.table, game.course
    passed = course.checkpoints_passed
    if passed < END and table.round == game.batch.checkpoint_rounds[passed]:
        note_portfolios(game, passed)
        course.checkpoints_passed += 1
    if is_judged(game) and (table.round < JUDGED_THROUGHOUT or table.round & 1 == 0):
        certain = call_address(game.judge.address, table, game.judge)
        if certain != course.certain_winner:
            course.certain_winner, course.certain_since = certain, game.outcome.turns
    if table.round < table.analysis.early_round:
        return
    leader, last, highest, lowest = NOBODY, NOBODY, -BEYOND_ANY, BEYOND_ANY
    for seat in range(table.seats):
        if table.players[seat].alive:
            value = portfolio(table, table.players[seat])
            leads = (value > highest) | ((value == highest) & (seat == course.leader))
            leader, highest = seat if leads else leader, max(highest, value)
            last, lowest = seat if value <= lowest else last, min(lowest, value)
    if table.round == table.analysis.early_round:
        course.early_leader, course.early_last = leader, last
    else:
        game.outcome.lead_changes += leader != course.leader
    course.leader = leader


def count_game(game: Game) -> None:
    table, tally, outcome, course = game.table, game.tally, game.outcome, game.course
    tally.games += 1
    tally.turns += outcome.turns
    tally.rounds += outcome.rounds
    tally.wars += outcome.wars
    tally.lead_changes += outcome.lead_changes
    count_ending(game)
    if outcome.ending != Ending.UNFINISHED:
        tally.finished_in_round[outcome.rounds] += 1
        tally.finished_in_turns[outcome.turns] += 1
    if is_judged(game):
        count_decided(game)
    count_wait(game)
    count_unbought(game)
    for seat in range(table.seats):
        share = outcome.win_share[seat]
        tally.seat_wins[seat] += share
        tally.slot_wins[game.slot[seat]] += share
        # A game that was decided before the early round was won by its early leader.
        if seat == course.early_leader or course.early_leader == NOBODY:
            tally.early_leader_wins += share
        elif seat == course.early_last:
            tally.comebacks += share
    for stoxx in range(STOXX_TYPES):
        tally.sold_out[stoxx] += (course.sold_out >> stoxx) & 1
    tally.peak_cash[bin_of(course.peak_cash, game.batch.money_unit)] += 1
    tally.peak_corpz[bin_of(course.peak_corpz, 1)] += 1
    note_portfolios(game, END)
    count_portfolios(game, END)
    for checkpoint in range(course.checkpoints_passed):
        count_portfolios(game, checkpoint)


def count_wait(game: Game) -> None:
    tally, outcome, analysis, turns = game.tally, game.outcome, game.table.analysis, 0
    if outcome.first_out_round > 0:
        turns = outcome.turns - game.course.first_out_turn
        tally.games_with_out += 1
        tally.first_out_wait += outcome.rounds - outcome.first_out_round
        tally.waits.outs += 1
        tally.waits.turns += turns
    is_long = turns * analysis.seconds_per_turn > 60 * analysis.long_wait_minutes
    tally.waits.games += 1
    tally.waits.long += is_long
    tally.waits.open += outcome.ending == Ending.UNFINISHED and not is_long


def count_unbought(game: Game) -> None:
    """A city gets its first owner from the bank: bought, auctioned or dealt."""
    tally = game.tally.unbought
    for position in range(game.table.size):
        if game.table.board[position].kind == Kind.CITY:
            never = game.course.bought_in_round[position] == 0
            tally.cities += 1
            tally.never_owned += never
            tally.open += never and game.outcome.ending == Ending.UNFINISHED


def count_decided(game: Game) -> None:
    """A game is decided from the round on after which its winner stays practically certain."""
    outcome, seat = game.outcome, game.course.certain_winner
    game.tally.judged_games += 1
    if outcome.ending != Ending.UNFINISHED and seat != NOBODY and outcome.win_share[seat] > 0:
        after = outcome.turns - game.course.certain_since
        game.tally.decided += after * CERTAIN // max(outcome.turns, 1)


def count_portfolios(game: Game, checkpoint: int) -> None:
    for seat in range(game.table.seats):
        place, parts = game.outcome.place[seat] - 1, game.course.parts[checkpoint][seat]
        total = 0
        for part in range(PARTS):
            game.tally.parts[checkpoint][place][part] += parts[part]
            total += parts[part]
        game.tally.portfolios[checkpoint][place][bin_of(total, game.batch.money_unit)] += 1
        game.tally.zero_portfolios[checkpoint][place] += total == 0
