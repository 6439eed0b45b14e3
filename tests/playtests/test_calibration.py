"""Habits and readings are found where a simulated log shows them, and nowhere else."""

import numpy as np
import pytest

from benchmarks.playtests import BANK, standard
from tests.playtests.logs import POOL_SEED, draw_log, paired, play
from wcsim.bots.catalogue import find_bot
from wcsim.bots.habits import Habits
from wcsim.runner.runner import Runner
from wcsim.runner.workers.pool import Pool
from wcsim.studies.playtests.calibration import calibrate, emulate
from wcsim.studies.playtests.columns import Noted


@pytest.fixture(scope="module")
def calibrated(reference):
    four = {4: reference[4]}
    some = paired(draw_log(four, np.random.default_rng(0), 30), reference)
    emulators = emulate(Runner(Pool(1)), some, 800)

    def calibrated(bot, *overrides, **kind):
        pool = play(standard(*overrides), [4], 100, POOL_SEED, bot)
        log = draw_log(pool, np.random.default_rng(1), 30, 30, **kind)
        return calibrate(paired(log, reference), emulators, None)

    return calibrated


def family(**habits):
    return find_bot("family").model_copy(update={"habits": Habits(**habits)})


def test_a_habit_is_fitted_only_from_the_figure_that_shows_it(calibrated):
    found = calibrated(family(fights_from=0.9), columns=[Noted.ROUNDS, Noted.WARS])
    assert list(found.fitted) == ["fights_from"] and found.favoured is None
    value, low, high = found.fitted["fights_from"]
    assert 0.6 < low <= 0.9 <= high and found.family.habits == Habits(fights_from=value)
    assert calibrated(family(fights_from=0.9), columns=[Noted.ROUNDS]).habits == {}


def test_the_reading_that_was_played_is_favoured(calibrated):
    assert calibrated("balanced", BANK).favoured.label == BANK
    usual = calibrated("balanced")
    verdicts = {each.label: each.verdict for each in usual.readings}
    assert not usual.fitted
    assert verdicts[BANK] == "unlikely" and "favoured" not in verdicts.values()
    # It changes too little for thirty games to show.
    assert verdicts["rules.combat_dice_cap=3"] == "cannot tell"


def test_nothing_is_fitted_to_games_that_nothing_explains(calibrated):
    found = calibrated(family(), length=0.35)
    assert not found.is_explained and not found.fitted and found.favoured is None
