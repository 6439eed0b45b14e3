"""The workbench's steps, without a page."""

import logging
import re
import threading
from pathlib import Path

import pytest

import wcsim
from tests.workbench.desk import (
    FEE,
    act,
    finding_of,
    follow,
    make_scenario,
    parts,
    proposing,
    tags,
    text_of,
    type_in,
    until,
)
from wcsim.message import Message, catalogue
from wcsim.option_names import option_name
from wcsim.runner.learning.teacher import Teacher
from wcsim.workbench.bench import Bench
from wcsim.workbench.calls import Lane
from wcsim.workbench.state import Stage

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def test_new_work_cancels_the_old_and_only_the_latest_waits():
    lane, started, free, seen = Lane("test"), threading.Event(), threading.Event(), []
    lane.submit(lambda cancel: (started.set(), free.wait(), seen.append(cancel.is_set())))
    started.wait()
    for number in range(200):
        lane.submit(lambda cancel, number=number: seen.append((number, cancel.is_set())))
    free.set()
    lane.join(10)
    assert seen == [True, (199, False)]


@pytest.fixture
def bench(tmp_path):
    options = {"games": 2, "jobs": 1, "bots": "balanced", "players": 2}
    with Bench(make_scenario(tmp_path / "desk"), options) as bench:
        yield bench


def test_any_name_is_pinned_inside_the_folder_and_nothing_is_lost(bench):
    names, versions = ["../../out", "CON", "out"], bench.folder.home / "versions"
    assert all(act(bench, "pin", value=name) for name in names)
    assert not any(act(bench, "pin", value=name) for name in ("OUT", " ", "x" * 81, "a\x07"))
    found = {each.name: wcsim.load(each).name for each in versions.iterdir()}
    assert found == dict(zip(["out", "CON-version", "out-2"], names, strict=True))
    assert act(bench, "unpin", "out") and not act(bench, "unpin", "..")
    assert wcsim.load(bench.folder.home / "removed" / "out").name == "../../out"
    (versions / "out-2" / "scenario.toml").write_bytes(b"")
    follow(bench)
    assert [bool(each.content.errors) for each in bench.state.versions] == [False, True]


def test_a_link_out_of_the_folder_is_not_followed(bench, tmp_path):
    (elsewhere := tmp_path / "elsewhere").mkdir()
    bench.folder.home.symlink_to(elsewhere)
    assert not act(bench, "pin", value="one") and "leads out" in bench.state.refusals["pin"][0]
    assert list(elsewhere.iterdir()) == []


@pytest.mark.slow
def test_a_proposal_is_taken_over_as_design_wrote_it(bench):
    act(bench, "edit", "targets.median_rounds", "..30")
    tuned = finding_of(bench, "design", value="3", rules="1")
    assert tuned.offers[0] and 'data-action="design"' in parts(bench)["finding-design"]
    assert act(bench, "design", tuned.run, 0)
    assert bench.state.scenario.fingerprint == wcsim.load(bench.folder.home / "edition").fingerprint


@pytest.mark.slow
def test_one_idea_replaces_another(bench, monkeypatch):
    results, ideas = [], wcsim.ideas
    monkeypatch.setitem(
        vars(wcsim), "ideas", lambda *x, **y: results.append(ideas(*x, **y)) or results[0]
    )
    finding_of(bench, "ideas")
    type_in(bench, FEE, "70")
    offered = tags(parts(bench)["finding-ideas"], "button")
    assert len(offered) > 1
    for button in offered[:2]:
        assert act(bench, "ideas", button["data-target"], button["value"])
    lines = results[0]["ideas"].dropna(subset="rank")["set"].iloc[int(button["value"])]
    assert bench.state.scenario == wcsim.load(bench.source, set=[f"{FEE}=70", *lines.splitlines()])


def test_a_result_is_old_once_what_it_rests_on_has_changed(bench, monkeypatch):
    monkeypatch.setitem(vars(wcsim), "write_report", lambda *x, **y: wcsim.Result({}, {}))
    monkeypatch.setitem(vars(wcsim), "cards", lambda *x, **y: wcsim.Result({}, {}))

    def old():
        return [x for x in ("report", "cards") if "Veraltet" in parts(bench)[f"finding-{x}"]]

    type_in(bench, FEE, "70")
    finding_of(bench, "report"), finding_of(bench, "cards")
    assert old() == []
    type_in(bench, "targets.median_rounds", "< 9")
    assert old() == ["report"]
    type_in(bench, "oceans.fees", "1; 2; 3; 4")
    assert old() == ["report", "cards"]
    act(bench, "undo"), act(bench, "undo"), act(bench, "baseline", value="present")
    assert old() == ["report"]
    finding_of(bench, "cards", value="changed"), act(bench, "baseline", value="file")
    assert old() == ["cards"]


def test_a_result_for_other_bots_is_old(bench, monkeypatch):
    monkeypatch.setitem(vars(wcsim), "design", proposing({FEE: 70}))
    found = finding_of(bench, "design")
    for bots, is_old in ("balanced", False), ("family", True):
        state = Bench(bench.source, {"bots": bots, "players": 2}).state
        assert (state.study("design").finding, state.is_old(found)) == (found, is_old)


def test_cards_carry_the_name_that_was_just_pinned(bench, monkeypatch):
    names = []
    monkeypatch.setitem(
        vars(wcsim), "cards", lambda x, **y: names.append(x.name) or wcsim.Result({}, {})
    )
    for step in ("edit", "start.cash", 900), ("pin", "", "Köln"), ("edit", "start.cash", 800):
        act(bench, *step), finding_of(bench, "cards")
    assert names == ["desk", "Köln", "desk"]


def test_a_study_names_no_option_on_the_page_but_does_in_its_files(bench, monkeypatch):
    notes = []

    def report(*_, **__):
        notes.append(Message("note.try_settings", option=option_name("vary", "start.cash")))
        notes.append(Message("remark.more_metrics", option=option_name("games")))
        return wcsim.Result({}, {}, notes)

    monkeypatch.setitem(vars(wcsim), "write_report", report)
    finding_of(bench, "report")
    assert "--vary start.cash" in notes[0] and "--games" in notes[1]
    shown = text_of(parts(bench)["finding-report"])
    assert "Startgeld" in shown and "die Zahl der Partien" in shown and "--" not in shown


def test_the_report_is_on_the_version_against_the_baseline(bench, monkeypatch):
    calls = []
    monkeypatch.setitem(
        vars(wcsim), "write_report", lambda *x, **y: calls.append((*x, y)) or wcsim.Result({}, {})
    )
    type_in(bench, FEE, "70")
    finding_of(bench, "report", lang="de")
    ((scenario, given),) = calls
    assert (scenario, given["baseline"]) == (bench.state.scenario, wcsim.load(bench.source))
    assert (given["out"], given["lang"], given["games"]) == (bench.folder.home / "report", "de", 4)
    assert given["playtests"] is None


def test_the_report_rests_on_the_playtests(bench, monkeypatch, tmp_path):
    calls, log = [], tmp_path / "log.csv"
    monkeypatch.setitem(
        vars(wcsim), "write_report", lambda *x, **y: calls.append(y) or wcsim.Result({}, {})
    )
    log.write_text("players,minutes\n4,95\n")
    with Bench(bench.source, {"games": 2}, playtests=log) as with_log:
        finding_of(with_log, "report")
    assert calls[0]["playtests"] == log


def test_each_count_that_is_sold_has_its_scorecard(bench):
    act(bench, "edit", "analysis.players", "2..4")
    until(lambda: bench.state.activity is None)
    html = parts(bench, "en")["scorecard"]
    assert re.findall(r'data-pane="players" data-for="(\d)"', html) == ["2", "3", "4"]
    assert "With 2 to 4 players" in html


def marks(bench, metric):
    row = re.search(rf'(?s)<tr data-metric="{metric}">.*?</tr>', parts(bench, "en")["scorecard"])
    return re.findall(r'class="status (\w+)" role', row[0])


def test_a_tick_waits_for_the_experts_and_an_edit_does_not(bench, monkeypatch):
    learning, free, learn = threading.Event(), threading.Event(), Teacher.learn

    def held(self, courses):
        learning.set(), free.wait()
        return learn(self, courses)

    monkeypatch.setattr(Teacher, "learn", held)
    monkeypatch.setattr("wcsim.workbench.scoring._QUIET_SECONDS", 0)
    with Bench(bench.source, {"games": 100, "jobs": 1, "players": 2}) as bench:
        assert learning.wait(300)
        type_in(bench, "targets.median_rounds", "> 1")
        type_in(bench, "start.cash", "590"), type_in(bench, FEE, "900")
        until(lambda: bench.state.activity is None)
        assert "Still to play: learned bots." in parts(bench, "en")["experts"]
        assert (marks(bench, "median_rounds"), marks(bench, "mean_rounds")) == (["so_far"], [])
        free.set()
        until(lambda: bench.state.score.done == Stage.EXPERTS, 300)
        assert "With learned bots:" in parts(bench, "en")["experts"]
        assert marks(bench, "median_rounds") == ["met"]
        kinds = {each.bots for each in bench.state.score.look.judged.played}
        assert kinds == {"family", "balanced", "learned"}


def test_a_brief_without_the_usual_bots_is_judged_by_its_own(bench):
    with Bench(bench.source, {"games": 100, "jobs": 1, "players": 2}) as bench:
        assert type_in(bench, "analysis.bots", "Familie")
        score = until(lambda: bench.state.activity is None and bench.state.score)
        assert (score.error, score.done) == ("", Stage.EXPERTS)
        assert "With 2 players and family bots" in parts(bench, "en")["scorecard"]


def test_the_changes_are_listed_in_plain_words(bench):
    for each in [
        "rules.craps=yes",
        f"{FEE}=70",
        "targets.seat_gap=..10%",
        "players.3.start.cash=600",
        "house_rules.add=passes start | +5b",
    ]:
        assert act(bench, "set", value=each)
    lines = re.findall("<li>(.*?)</li>", parts(bench, "en")["changes"])
    assert list(map(text_of, lines)) == [
        "#let: fee with 1 Corpz 50 → 70",
        "New rule: When a player lands exactly on field 0, all may play craps.",
        "New rule: When a player reaches or passes the Fiscal Year, that player gets 5b.",
        "At the start: Cash, with 3 players: 600",
        "Target for “Gap between seats”: at most 5% → at most 10%",
    ]


def test_the_page_says_when_wcsim_compiles(bench, monkeypatch):
    def compiling(a, b, options, *_, **__):
        logging.getLogger("wcsim").warning("Compiling the %s.", "engine")
        options["cancel"].wait()

    monkeypatch.setattr("wcsim.workbench.scoring.compare_live", compiling)
    type_in(bench, FEE, "70")
    until(lambda: bench.state.is_compiling)
    assert "That happens once" in parts(bench, "en")["progress"]
    assert '"Compiling the %s.' in (Path(wcsim.__file__).parent / "native/unit.py").read_text()


def test_every_word_that_a_template_names_is_there():
    folder = Path(wcsim.__file__).parent / "workbench" / "templates"
    text = "".join(each.read_text(encoding="utf-8") for each in folder.iterdir())
    named = {f"workbench.{key}" for key in re.findall(r"""\bt\(["']([\w.]+\w)["']""", text)}
    assert len(named) > 50 and named - catalogue("de").keys() == set()


def test_the_usual_mistakes_are_explained_in_the_pages_language(bench):
    for key, typed, german in [
        (FEE, "viel", "ist keine ganze Zahl in b"),
        ("start.corpz", "-20", "-5 liegt unter dem Minimum von 0"),
        ("targets.median_minutes", "+10..", "hat ein Vorzeichen"),
        (FEE, "1,5", "ein Faktor schreibt sich 150"),
        ("targets.median_minutes", "60", "ist kein Bereich"),
        ("targets.median_minutes", "90..60", "liegt über dem oberen"),
        ("cities.#let.mortgage", "9000", "die Hypothek von 9000 liegt über dem Preis"),
        ("start.cash", "2", "kann ein Faktor oder ein Betrag sein"),
    ]:
        type_in(bench, key, typed)
        assert german in (shown := text_of(parts(bench)["editor"])) and f"{key}=" not in shown
