from itertools import product

import numpy as np
import pytest

from tests.playing import match, row, run
from wcsim.analysis.summary import summarise
from wcsim.odds.landing import landing_chances
from wcsim.odds.tables import influence_odds
from wcsim.runner.storing.saved import load_run, save_run
from wcsim.studies.evidence.digests import conversions_by_arrival

RULES = "house_rules.add=setup | +1b", "house_rules.add=conquers | cash > 900000b | +1b"
TWO_D20 = "house.move_dice=2", "rules.move_die=20"


def test_rules_are_counted_and_one_that_never_fired_is_named(tmp_path):
    save_run(run(*RULES, games=70), tmp_path / "run")
    result = summarise(load_run(tmp_path / "run"))
    table = result["house_rules"]
    assert table[["count", "per_game", "share"]].to_numpy().tolist() == [[280, 4, 1], [0, 0, 0]]
    (note,) = [each for each in result.notes if "never fired" in each]
    assert "House rule 2" in note and table["rule"][1] in note


def test_a_run_without_rules_has_no_such_table():
    assert "house_rules" not in summarise(run(games=40)).tables


def test_dealt_and_auctioned_properties_keep_the_shares_within_1():
    table = summarise(run("house.auction=yes", "house.dealt_cities=5", games=70))["properties"]
    assert table["bought"].max() <= 1 and 0 < table["paid_back"].max() <= 1
    assert np.isfinite(row(table, name="Paris")["return"])


def test_the_exact_conversions_follow_the_dice_and_the_games_agree():
    played = run(*TWO_D20, games=600)
    sums = np.array([a + b for a, b in product(range(1, 21), repeat=2)])
    tables = summarise(played)["influence"], conversions_by_arrival(played)
    for table in tables:
        assert table["arrival"].max() > 30
        assert table["exact"].tolist() == [(sums <= n).mean() for n in table["arrival"]]
    visits, exact, seen = (tables[0][name] for name in ("visits", "exact", "probability"))
    spread = np.sqrt((visits * exact * (1 - exact)).sum())
    assert abs((visits * (seen - exact)).sum()) < 4 * spread
    odds = influence_odds(played.match.played)["influence"]
    assert "(2d20)" in odds.attrs["title"] and odds["arrival"].max() == 40


def test_the_exact_landings_follow_the_dice():
    chances, walked = landing_chances(match("house.move_dice=2").played), np.zeros(40)
    for field, first, second in product(range(40), range(1, 11), range(1, 11)):
        start = 10 if field == 30 else field  # from Crisis to HQ
        walked[(start + first + second) % 40] += chances[field] / 100
    assert walked == pytest.approx(chances) and chances.sum() == pytest.approx(1)
