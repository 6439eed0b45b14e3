"""Something is done or left undone by lot, and some players' chances are followed from there.

Each lot is scored twice: by the judge's model, which is precise but has errors of its own, and by
who wins the game, which is noisy but has none.
"""

from wcsim.engine.rules.victory import standing
from wcsim.engine.state.game import Chances, Game
from wcsim.engine.state.probes import GROUPS, SUBJECTS
from wcsim.engine.state.seats import includes, seat_after
from wcsim.engine.state.tally import CERTAIN, WHOLE_WIN
from wcsim.native.primitives import call_address, clear_record, seldom


@seldom
def rate(game: Game, chances: Chances, in_turn: bool) -> None:
    """The model knows positions between two turns, so in a turn the next player is the mover."""
    table, mover = game.table, game.table.mover
    if game.over:
        name_winner(game, chances)
        return
    table.mover = seat_after(table, mover, int(in_turn))
    call_address(game.judge.address, table, game.judge)
    table.mover = mover
    for seat in range(table.seats):
        chances[seat] = int(game.judge.memory[seat] * CERTAIN)


def name_winner(game: Game, chances: Chances) -> None:
    table, winner = game.table, 0
    for seat in range(table.seats):
        is_ahead = not table.players[winner].alive or standing(game, seat) > standing(game, winner)
        if table.players[seat].alive and is_ahead:
            winner = seat
    for seat in range(table.seats):
        chances[seat] = CERTAIN * (seat == winner)


def follow(game: Game, subject: int, arm: int, group: int, seats: int) -> None:
    """These seats, as bits, went from the chances `before` to those `after`."""
    probing, tally = game.probing, game.tally.probes.lots[subject].arms[arm]
    probing.has_lots[subject] = True
    for seat in range(game.table.seats):
        if includes(seats, seat):
            tally.by_model[group] += probing.after[seat] - probing.before[seat]
            tally.by_games[group] -= probing.before[seat]
            probing.followed[subject][arm][group][seat] += 1


def score_lots(game: Game) -> None:
    """At the game's end."""
    probing = game.probing
    for subject in range(SUBJECTS):
        if probing.has_lots[subject]:
            score_subject(game, subject)
            probing.has_lots[subject] = False
            clear_record(probing.followed[subject])


def score_subject(game: Game, subject: int) -> None:
    for arm in range(2):
        tally = game.tally.probes.lots[subject].arms[arm]
        for group in range(GROUPS):
            for seat in range(game.table.seats):
                won = game.outcome.win_share[seat] * CERTAIN // WHOLE_WIN
                tally.by_games[group] += won * game.probing.followed[subject][arm][group][seat]
