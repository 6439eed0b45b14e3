import pytest

import wcsim
from tests.playing import full_course, match
from wcsim.analysis.metrics import measure
from wcsim.errors import InputError
from wcsim.runner.learning.teacher import _digest
from wcsim.runner.runner import Runner
from wcsim.runner.storing.saved import load_run, save_run
from wcsim.scenario.diff import Change, list_changes
from wcsim.scenario.files.write import write_scenario
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.overrides.apply import apply_overrides, setting_values

OWN = [
    "start.cash=900",
    "rules.victory=portfolio",
    "rules.portfolio_rounds=12",
    "rules.craps=yes",
    "oceans.fee_2=100",
    "analysis.seconds_per_turn=50",
    "piles.leader.wild=0",
    "piles.general.9=2",
    "news.2.count=7",
]
FOR_THREE = [f"players.3.{each}" for each in OWN]


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        *((text, (3, 4, 5)) for text in ("3..5", "3-5", "3 – 5", "3 bis 5 Spieler", "5, 3 and 4")),
        ("4", (4,)),
        ("2;4;6", (2, 4, 6)),
        ("2, 4..6", (2, 4, 5, 6)),
        ("none", ()),
    ],
)
def test_the_counts_that_a_game_is_sold_for(standard, text, counts):
    assert apply_overrides(standard, [f"analysis.players={text}"]).sold_for == counts


@pytest.mark.parametrize(
    ("override", "cause"),
    [
        ("analysis.players=1..4", "2 to 6 play"),
        ("analysis.players=5..3", "write 3..5"),
        ("analysis.players=3.5", "no player count"),
        *(
            (f"analysis.players={date}", "is a date")
            for date in ("03. Mai", "5-Mar", "03.05.2026", "2026-05-03 00:00:00", "46145")
        ),
        ("players.7.start.cash=900", "2 to 6 play"),
        ("players.start.cash=900", "no player count"),
        ("players.3=900", "name a setting too"),
        ("players=3..5", "analysis.players"),
        ("players.3.start.cahs=900", "did you mean 'start.cash'"),
        ("players.3.start.cash=none", "'general' to take it back"),
        ("players.3.cities.all.price=90%", "printed once"),
        ("players.3.targets.seat_gap=..0.1", "targets hold for every"),
        ("players.3.analysis.players=4", "cannot differ"),
        ("players.3.oceans.fees=10;20", "4 oceans"),
    ],
)
def test_bad_counts_name_their_cause(standard, override, cause):
    with pytest.raises(InputError, match=cause):
        apply_overrides(standard, [override])


def test_only_that_count_gets_the_values(standard):
    whole = apply_overrides(standard, FOR_THREE)
    assert whole.for_players(3) == apply_overrides(standard, OWN)
    assert whole.for_players(4) == standard
    assert whole.fingerprint != standard.fingerprint
    assert whole.for_players(3) is whole.for_players(3)
    assert standard.for_players(3) is standard
    assert whole.model_copy(update={"name": "copy"}).for_players(3).name == "copy"


def test_a_value_starts_from_the_general_one_and_can_be_taken_back(standard):
    key = "players.3.start.cash"
    assert setting_values(standard, key) == {key: 1700}
    richer = apply_overrides(standard, ["start.cash=2000", f"{key}=110%"])
    assert setting_values(richer, key) == {key: 2200}
    assert apply_overrides(richer, [f"{key}=general", "start.cash=1700"]) == standard
    assert apply_overrides(standard, [*FOR_THREE, "players.3=general"]) == standard
    assert apply_overrides(standard, [f"{key}=100%"]) == standard


def test_a_files_percentage_is_of_its_general_value_wherever_that_stands(load, save):
    path = save('[players.2]\nstart.cash = "150%"\n[start]\ncash = 1000\n', "mine.toml")
    assert load(path).for_players(2).start.cash == 1500
    assert load.warnings == ""


def test_changes_show_what_that_count_plays_with(standard):
    key = "players.5.start.cash"
    poorer, pinned = (apply_overrides(standard, [f"{key}={cash}"]) for cash in (1200, 1700))
    assert list_changes(standard, poorer) == [Change(key, 1700, 1200)]
    assert list_changes(pinned, standard) == [Change(key, 1700, "general")]


@pytest.mark.parametrize("xlsx", [False, True])
def test_files_hold_them_whole(standard, load, tmp_path, xlsx):
    whole = apply_overrides(
        standard, [*FOR_THREE, "players.5.bonus.cash=200", "analysis.players=3-5"]
    )
    write_scenario(whole, tmp_path, xlsx=xlsx)
    assert load(tmp_path) == whole
    assert Scenario.model_validate_json(whole.model_dump_json()) == whole


def test_games_and_their_figures_obey_them(tmp_path):
    whole, plain = (Runner().play(match(*each, players=3), 30) for each in (FOR_THREE, OWN))
    save_run(whole, tmp_path / "run")
    saved = load_run(tmp_path / "run")
    assert saved.match.scenario == whole.match.scenario
    assert saved.all_blocks.tobytes() == plain.all_blocks.tobytes()
    for metric, expected in measure(plain).items():
        assert repr(measure(saved)[metric].interval) == repr(expected.interval)


def test_what_is_learned_depends_on_the_counts_own_game():
    def key(*overrides):
        return _digest(full_course(match(*overrides, players=3)))

    assert key("players.4.start.cash=900") == key() != key("players.3.start.cash=900")


def test_a_position_is_scored_for_the_players_in_its_file(save):
    def total(players):
        rows = [[name, *item] for name in "ABC"[:players] for item in (["cash", 5], ["army", 2])]
        path = save([["player", "item", "amount"], *rows])
        return wcsim.portfolio(path, set="players.3.score.corpz=50")["portfolio"]["total"][0]

    assert (total(2), total(3)) == (5 + 2 * 30, 5 + 2 * 50)
