"""A learned bot in a file of its own, and in a saved run."""

import json
import shutil
from pathlib import Path

import pytest
from pandas.testing import assert_frame_equal

import wcsim
from tests.cli.program import call
from tests.playing import row
from wcsim.runner.experts import expert_of
from wcsim.runner.learning import teacher
from wcsim.runner.learning.course import TURNS_A_STEP


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("bots") / "Mein Bot.json"
    assert call("train", "--learn", "--out", path) == 0
    return path


def forbid_learning(monkeypatch):
    monkeypatch.setattr(teacher.Teacher, "learn", lambda *_: pytest.fail("it learned again"))


def test_the_file_plays_as_the_first_expert_does_without_learning(saved, monkeypatch, tmp_path):
    def games(bots):
        file = tmp_path / "games.csv"
        result = wcsim.simulate(bots=bots, games=50, games_csv=file, force=True)
        return result, file.read_text().splitlines()[1:]

    _, by_name = games("learned")
    forbid_learning(monkeypatch)
    result, from_file = games(saved)
    assert result.meta["bots"] == ["Mein Bot"] * 4
    alike = [one == other for one, other in zip(by_name, from_file, strict=True)]
    assert alike == [expert_of(game) == 0 for game in range(1, 51)]


def test_a_small_budget_still_gives_a_full_course(tmp_path):
    result = wcsim.train(out=tmp_path / "a", learn=True, games=20)
    assert result.meta["practice_turns"] == teacher.usual_steps() * TURNS_A_STEP
    assert any("too few to make an expert" in note for note in result.notes)


@pytest.mark.parametrize("name", ["bot.toml", "bot", "bot.py"])
def test_the_file_may_have_any_name(saved, name, tmp_path):
    shutil.copy(saved, tmp_path / name)
    assert wcsim.simulate(bots=tmp_path / name, games=2).meta["bots"] == ["bot"] * 4


def test_at_another_table_it_plays_with_a_warning(saved, monkeypatch):
    forbid_learning(monkeypatch)
    with pytest.warns(UserWarning, match="learned another game .*with 4 players"):
        result = wcsim.simulate(bots=saved, players=3, games=40)
    assert row(result["metrics"], metric="decided_share")["target"] == "not measured"


def test_named_bots_are_its_opponents(tmp_path):
    result = wcsim.train(out=tmp_path / "a", learn=True, bots="random", players=2, games=800)
    rates = result["confirmation"].set_index("bot")["win_rate"]
    assert rates["before"] < 0.7 and rates["trained"] > 0.9


def test_an_existing_file_is_refused_before_learning(saved, monkeypatch):
    forbid_learning(monkeypatch)
    with pytest.raises(wcsim.InputError, match="exists already"):
        wcsim.train(out=saved, learn=True)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda x: x.update(format=2), "format 1, not 2; update wcsim"),
        (lambda x: x["learned"].update(fields=4000), "bad learned.fields"),
        (lambda x: x["learned"]["arrays"].pop("scorer.bias"), "'scorer.bias' is missing"),
        (lambda x: x["learned"]["arrays"].update({"buy.bias": "AAAA"}), "'buy.bias' is missing"),
        (
            lambda x: x["learned"]["arrays"].update({"scorer.bias": "/" * 170 + "8="}),
            "not a number",
        ),
        (lambda x: x["learned"]["arrays"].update(extra=""), "'extra' is no part"),
    ],
)
def test_a_damaged_file_is_refused_with_its_cause(saved, damage, cause, tmp_path):
    content = json.loads(saved.read_text(encoding="utf-8"))
    damage(content)
    (tmp_path / "bot.json").write_text(json.dumps(content), encoding="utf-8")
    with pytest.raises(wcsim.InputError, match=rf"bot\.json: .*{cause}"):
        wcsim.simulate(bots=tmp_path / "bot.json", games=1)


def test_a_file_that_is_cut_short_is_refused(saved, tmp_path):
    (tmp_path / "bot.json").write_bytes(saved.read_bytes()[:5000])
    with pytest.raises(wcsim.InputError, match="the learned bot is damaged"):
        wcsim.simulate(bots=tmp_path / "bot.json", games=1)


def test_a_saved_run_carries_its_bot_and_goes_on_with_it(tmp_path, monkeypatch):
    options = {"bots": ["learned", "balanced", "family"], "out": tmp_path / "run"}
    whole = wcsim.simulate(games=90, **options)
    wcsim.simulate(games=40, force=True, **options)
    forbid_learning(monkeypatch)
    wcsim.simulate(games=90, resume=True, **options)
    assert_frame_equal(wcsim.show(tmp_path / "run")["metrics"], whole["metrics"])
    assert row(whole["metrics"], metric="decided_share")["value"] > 0


def test_an_old_run_has_not_measured_how_long_games_are_decided():
    metrics = wcsim.show(Path(__file__).parents[1] / "release/62bc634/saved.run")["metrics"]
    assert row(metrics, metric="decided_share")["target"] == "not measured"


def test_a_replay_is_the_game_of_the_run(tmp_path):
    wcsim.simulate(bots="learned", games=3, games_csv=tmp_path / "games.csv")
    turns = int((tmp_path / "games.csv").read_text().splitlines()[3].split(",")[3])
    assert wcsim.replay(bots="learned", game=3).meta["turns"] == turns
