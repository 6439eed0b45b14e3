"""`playtests`, and `report --playtests`, on simulated logs."""

import shlex
import tomllib
from pathlib import Path

import numpy as np
import pytest

import wcsim
from benchmarks.playtests import standard
from tests.cli.program import call
from tests.playtests.logs import POOL_SEED, as_csv, draw_log, play
from tests.playtests.test_calibration import family
from wcsim.analysis.measure import change
from wcsim.analysis.metrics import measure
from wcsim.report import folder
from wcsim.runner.learning.teacher import LearningError, Teacher
from wcsim.runner.match import PaceDoubt
from wcsim.runner.runner import Runner
from wcsim.runner.workers.pool import Pool
from wcsim.scenario.files.load import load_scenario
from wcsim.studies.playtests.columns import Noted

FEW = {"games": 100, "jobs": 1}


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def log(text, name="log.csv"):
    Path(name).write_text(text, encoding="utf-8")
    return name


def test_out_writes_a_scenario_and_a_profile_that_play(capsys):
    pool = play(standard(), [4], 60, POOL_SEED, family(fights_from=0.95))
    games = draw_log(pool, np.random.default_rng(1), 50, 16, columns=list(Noted)[:4], evening=250)
    words = ["playtests", log(as_csv(games)), "--games", 300, "--out", "fitted", "--lang", "de"]
    assert call(*words, "--set", "players.3.analysis.seconds_per_turn=20") == 0
    assert "16 echte Partien im Vergleich mit simulierten von standard" in capsys.readouterr().out
    scenario, profile = load_scenario("fitted"), Path("fitted/profile.toml").read_text("utf-8")
    pace = scenario.analysis.seconds_per_turn
    assert 42 <= pace <= 58 and scenario.for_players(3).analysis.seconds_per_turn == pace
    assert tomllib.loads(profile)["habits"]["fights_from"] > 0.8
    for text, key in (Path("fitted/scenario.toml").read_text("utf-8"), "seconds"), (profile, "fig"):
        (marked,) = (line for line in text.splitlines() if "# fitted (" in line)
        assert marked.startswith(key) and "wcsim playtests log.csv --scenario standard" in text
    assert wcsim.simulate("fitted", bots="fitted/profile.toml", games=5).meta["games"] == 5
    page = Path("fitted/report.html").read_text("utf-8")
    assert "Jede echte Partie als Punkt" in page and "echten Siege jedes Sitzplatzes" in page
    # The command that it states is one that wcsim takes; it stops at the files that are there.
    assert call(*shlex.split(scenario.description.partition("wcsim ")[2])) == 2
    assert "exists already" in capsys.readouterr().err


def test_minutes_alone_fit_the_pace_and_nothing_else():
    result = wcsim.playtests(log("Spieler;Minuten\n4;2:50\n4;3h\n4;190\n4;>120"), **FEW)
    assert result["fit"][["measure", "verdict"]].values.tolist() == [["minutes", "cannot tell"]]
    ((setting, value),) = result["calibration"][["setting", "value"]].values
    # The typical game takes 89 minutes at 30 seconds.
    assert setting == "analysis.seconds_per_turn" and value == pytest.approx(62, rel=0.15)
    assert "cannot tell slow players from long games" in " ".join(result.notes)
    assert list(result["games"]["broken_off"]) == [False, False, False, True]


def log_of(bots, **kind):
    pool = play(standard(), [4], 60, POOL_SEED, bots)
    return log(as_csv(draw_log(pool, np.random.default_rng(1), 40, 20, **kind)))


@pytest.mark.parametrize(("played", "other"), [("family", "balanced"), ("balanced", "family")])
def test_a_log_meets_the_bots_that_fit_best_unless_some_are_named(played, other):
    chosen = wcsim.playtests(log_of(played), games=200, jobs=1)
    assert set(chosen.meta["bots"]) == {played} and f"like those of {played}" in chosen.notes[0]
    assert "does not fit" not in set(chosen["fit"]["verdict"])
    named = wcsim.playtests("log.csv", bots=other, games=200, jobs=1)
    assert set(named.meta["bots"]) == {other} and "Of the bots" not in named.notes[0]
    assert "does not fit" in set(named["fit"]["verdict"])


def test_the_model_is_rejected_if_no_bots_fit():
    result = wcsim.playtests(log_of("balanced", length=0.15, columns=[Noted.ROUNDS]), **FEW)
    assert list(result["fit"]["verdict"]) == ["does not fit"]
    assert "None of the bots balanced, family, learned" in result.notes[0]


def test_from_minutes_alone_the_pace_allows_for_every_kind_of_bot():
    rows = log_of("family", columns=[Noted.MINUTES])
    chosen, *named = (
        wcsim.playtests(rows, bots=bots, **FEW) for bots in (None, "balanced", "family")
    )
    assert "Nothing in the log tells" in chosen.notes[0]
    ((value, low, high),) = chosen["calibration"][["value", "value_low", "value_high"]].values
    usual, casual = (each["calibration"]["value"].item() for each in named)
    assert value == usual and low < min(usual, casual) and max(usual, casual) < high


def test_a_bot_that_cannot_learn_the_game_is_left_out_and_named(monkeypatch):
    def fail(*_):
        raise LearningError("too weak")

    monkeypatch.setattr(Teacher, "learn", fail)
    rows = log("players,rounds\n4,60")
    assert any("Not compared with learned" in x for x in wcsim.playtests(rows, **FEW).notes)
    with pytest.raises(LearningError):
        wcsim.playtests(rows, bots="learned", **FEW)


def test_learned_practises_no_reading_and_many_tables_only_if_no_other_bots_fit(monkeypatch):
    learned, learn = set(), Teacher.learn

    def noted(teacher, courses):
        learned.add((courses[0].match.scenario.play_fingerprint, courses[0].match.players))
        return learn(teacher, courses)

    monkeypatch.setattr(Teacher, "learn", noted)
    rows = "players,rounds\n" + "".join(f"{players},{{0}}\n" for players in (3, 4, 5, 6))
    notes = wcsim.playtests(log(rows.format(60)), **FEW).notes
    assert not learned and any("would first have to practise" in each for each in notes)
    assert "learned plays like" in wcsim.playtests(log(rows.format(2)), **FEW).notes[0]
    assert len(learned) == 4
    wcsim.playtests(log("players,rounds\n4,60\n4,70\n4,50"), bots="learned", **FEW)
    assert len(learned) == 4


def test_the_candidates_are_the_bots_of_the_brief():
    result = wcsim.playtests(log_of("balanced"), set="analysis.bots=family", **FEW)
    assert set(result.meta["bots"]) == {"family"} and "Of the bots" not in result.notes[0]


def test_a_slip_of_the_pen_is_pointed_out():
    notes = wcsim.playtests(log("players,rounds\n4,60\n4,600"), **FEW).notes
    assert "Check “rounds” in row 3: it is far beyond every simulated game." in notes


def test_each_game_meets_its_own_version():
    wcsim.init("mine", set={"rules.victory": "portfolio", "rules.portfolio_rounds": 10})
    log('extends = "portfolio"\n[rules]\nportfolio_rounds = 25', "mine/v2.toml")
    rows = "players,minutes,version\n3,30,\n3,30,v2\n3,30,Portfolio\n3,30,mine"
    games = wcsim.playtests(log(rows, "mine/playtests.csv"), **FEW)["games"]
    assert list(games["version"]) == ["mine", "v2", "portfolio", "mine"]
    # The same minutes are long for 10 rounds, and short for 40.
    assert games["minutes_rank"][0] > games["minutes_rank"][1] > games["minutes_rank"][2]


@pytest.mark.parametrize(
    ("rows", "options", "message"),
    [
        ("players,rounds,version\n4,50,v3", {}, r"row 2, column C \(version\): 'v3' is no shipped"),
        ("players,unsold\n4,99", {}, r"row 2, column B \(unsold\): is more than the \d+ cities"),
        ("players,rounds\n4,50", {"players": 4}, "comes from the log"),
        ("players,rounds\n4,50", {"games": 10}, "at least 100"),
    ],
)
def test_what_is_refused(rows, options, message):
    with pytest.raises(wcsim.InputError, match=message):
        wcsim.playtests(log(rows), **options)


def test_under_a_time_limit_slow_players_are_no_misfit():
    timed = standard("house.time_limit_minutes=60", "analysis.seconds_per_turn=60")
    notes = play(timed, [4], 12, POOL_SEED)[4].notes
    rows = "".join(f"4,{turns},{rounds}\n" for turns, rounds in notes[["turns", "rounds"]])
    with pytest.warns(UserWarning, match="row 14: needs its minutes"):
        result = wcsim.playtests(
            log(f"players,minutes,rounds\n{rows}4,,15"), set="house.time_limit_minutes=60", **FEW
        )
    assert "does not fit" not in set(result["fit"]["verdict"])
    assert result["calibration"]["value"][0] == pytest.approx(60, rel=0.05)
    assert any("time limit" in note for note in result.notes)


def test_the_doubt_in_the_pace_widens_minutes_but_no_difference(reference):
    run = Runner(Pool(1)).play(reference[4].match, 300)
    plain = measure(run)
    doubt = PaceDoubt(low=0.7, high=1.4, long_waits={4: (0.3, 0)})
    run.match = run.match.but(pace_doubt=doubt)
    doubted = measure(run)
    value, low, high = doubted["median_minutes"].interval
    assert (low / value, high / value) == pytest.approx((0.7, 1.4), abs=0.02)
    assert doubted["long_wait_share"].interval.low <= plain["long_wait_share"].interval.value - 0.3
    assert doubted["median_rounds"].interval == plain["median_rounds"].interval
    assert change(doubted["median_minutes"], doubted["median_minutes"]) == (0, 0, 0)


def test_a_report_takes_the_pace_with_its_doubt(monkeypatch):
    written = []
    monkeypatch.setattr(folder, "write_report", lambda page, *_: written.append(page) or [])
    rows = log("players,minutes,rounds\n4,120,62\n4,95,50\n4,150,75")
    options = {"set": ["targets.p90_minutes=none", "targets.median_minutes=45..120"], "jobs": 1}
    result = wcsim.write_report(playtests=rows, quick=True, games=400, **options)
    median = result["scorecard"].set_index("metric").loc["median_minutes"]
    # About 40 seconds a turn, where 30 give 89 minutes.
    assert median["value"] == pytest.approx(119, rel=0.1) and median["target"] == "cannot tell"
    assert median["value_high"] > 1.5 * median["value_low"]
    trust = written[0].summary[-1].text
    assert "Checked against 3 real games. Cannot tell" in trust and "Minutes assume" not in trust
    assert "--playtests log.csv" in "".join(map(str, written[0].meta.values()))
