"""Price trials that the win-chance model scores, and the whole games that confirm them."""

from collections import Counter

import numpy as np
import pytest

from tests.playing import match
from wcsim.engine.measuring.short_trials import LAST_OFFER, SHORT_ROUNDS
from wcsim.engine.state.choices import NOBODY
from wcsim.engine.state.tally import CERTAIN, TRIAL_PRICES, WHOLE_WIN
from wcsim.runner.runner import Runner
from wcsim.runner.simulator import Simulator


def on_trial(*changes):
    table = match(*changes, bots="learned")
    table = table.but(experts=Runner().teacher.taught(match(bots="learned")).experts)
    trials = {each.position: (each.price,) * TRIAL_PRICES for each in table.scenario.properties}
    return table.but(trials=trials, short_trials=True)


def by_hand(table, number):
    """Plays the whole game, and scores its trials from the chances before each round."""
    simulator, chances, offers, playing = Simulator(table), {}, {}, 1
    simulator.room.short_trials.rounds = 0
    for game in simulator.turns(number):
        for position in table.trials:
            if (trial := game.trials[position]).seat != NOBODY and playing <= LAST_OFFER:
                offers.setdefault(position, (playing, trial.seat, int(trial.buys)))
        playing = game.table.round
        if playing not in chances and not game.over:
            chances[playing] = simulator.win_chances()
    won = np.array(game.outcome.win_share) / WHOLE_WIN
    return {
        (position, buys): chances.get(offered + 1 + SHORT_ROUNDS, won)[seat]
        - chances[offered][seat]
        for position, (offered, seat, buys) in offers.items()
    }


@pytest.mark.parametrize("changes", [(), ("rules.victory=portfolio", "rules.portfolio_rounds=12")])
def test_a_short_trial_scores_how_the_chance_moved_or_else_who_won(changes):
    table, gains, counts = on_trial(*changes), Counter(), Counter()
    for number in range(1, 7):
        scored = by_hand(table, number)
        gains.update(scored)
        counts.update(scored.keys())
    run = Runner().play(table, 6)
    cells = run.blocks["trials"]
    players, wins = (cells[name].sum(axis=(0, 2)) for name in ("players", "wins"))
    assert {key: players[key] for key in counts} == counts and players.sum() == counts.total() > 30
    assert {key: wins[key] / CERTAIN for key in gains} == pytest.approx(dict(gains), abs=1e-5)
    assert run.blocks["rounds"].sum() <= 6 * (LAST_OFFER + 1 + SHORT_ROUNDS)
