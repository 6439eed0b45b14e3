from collections import Counter

import numpy as np
import pytest

import wcsim
from tests.playing import row
from wcsim.bots.catalogue import find_bot
from wcsim.studies.players.tournament import mixed_tables


@pytest.mark.parametrize("count", [2, 3, 5, 9])
@pytest.mark.parametrize("players", [2, 4, 6])
def test_every_bot_fills_equally_many_seats(count, players):
    seats = Counter(bot for table in mixed_tables(range(count), players) for bot in table)
    assert len(seats) == count and len(set(seats.values())) == 1


def test_the_styles_have_the_habits_of_their_names():
    result = wcsim.tournament(games=800)
    habits = result["habits"].set_index("bot")
    leaders = {
        "wars": "warlord",
        "trades": "trader",
        "declined": "cautious",
    }
    for habit, style in leaders.items():
        assert habits[f"{habit}_low"][style] > habits[f"{habit}_high"].drop(style).max()
    assert habits["declined_high"]["landlord"] < habits["declined_low"].drop("landlord").min()
    assert result["ratings"]["win_rate"].mean() == pytest.approx(0.25)
    assert len(result["matrix"]) == 20


def test_a_bot_that_beats_everything_dominates():
    result = wcsim.tournament(bots="random,balanced", games=200)
    assert result.meta["dominant"] == result["ratings"]["bot"][0] == "balanced"
    assert row(result["matrix"], challenger="random")["verdict"] == "behind"


def test_a_tournament_needs_two_bots():
    with pytest.raises(wcsim.InputError, match="two different"):
        wcsim.tournament(bots="balanced,balanced")


def test_mechanics_tells_valuable_dead_and_unused_rules_apart():
    table = wcsim.mechanics(set={"rules.air_corpz": 0}, games=2500)["mechanics"]
    leader, airlifts = row(table, mechanic="leader_cards"), row(table, mechanic="airlifts")
    assert leader["verdict"] in ("matters", "decisive") and leader["available"] > leader["used"] > 1
    assert airlifts["verdict"] == "not measured" and np.isnan(airlifts["cost"])
    assert (table["restriction"] == "forced").sum() == 4
    assert "civil_war" not in set(table["mechanic"])


@pytest.mark.slow
def test_training_finds_and_explains_the_way_out_of_a_bad_habit(tmp_path):
    timid = tmp_path / "timid.toml"
    timid.write_text(
        "[weights]\nleader_value = 0.02\ncard_rewards = 0.02\naggression = 0.05\ncity_value = 6\n"
    )
    out = tmp_path / "better.toml"
    result = wcsim.train(bots=str(timid), players=2, out=out, games=100_000)
    assert row(result["confirmation"], bot="difference")["win_rate_low"] > 0.05
    assert "Uses per game" in result.notes[0] == find_bot(str(out)).description
    fresh = wcsim.simulate(bots=[str(out), str(timid)], games=2000, seed=99)["bots"]
    assert row(fresh, bot="better")["win_rate_low"] > 0.52
    with pytest.raises(wcsim.InputError, match="force=True"):
        wcsim.train(out=out)
