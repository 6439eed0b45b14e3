"""Edits keep their meaning through saves, takeovers and restarts. No game is played."""

import json
import shutil
from pathlib import Path

import pytest

import wcsim
from tests.boards import random_board
from tests.workbench.desk import FEE, act, follow, make_scenario, parts, tags, text_of, type_in
from wcsim.api.loaded import model_of
from wcsim.errors import InputError
from wcsim.scenario.files.load import load_scenario
from wcsim.scenario.files.locate import shipped_scenarios
from wcsim.scenario.files.write import write_scenario
from wcsim.scenario.overrides.override import Override
from wcsim.workbench.bench import Bench
from wcsim.workbench.draft.draft import Draft
from wcsim.workbench.draft.merging import with_idea
from wcsim.workbench.draft.parts import Parts, take_apart
from wcsim.workbench.draft.work import Work

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
LAGOS, AFRICA = "cities.lagos.fee_", "regions.Africa.fees"
RULE = "house_rules.add=passes start | +{}b"


@pytest.fixture(autouse=True)
def no_games(monkeypatch):
    monkeypatch.setattr("wcsim.workbench.scoring.Scorer.refresh", lambda self: None)
    monkeypatch.setattr("wcsim.workbench.following.RETRY_SECONDS", 0)
    monkeypatch.setattr("wcsim.workbench.keeping.RETRY_SECONDS", 0)


@pytest.fixture
def folder(tmp_path):
    wcsim.init(tmp_path / "desk")
    return tmp_path / "desk"


def started(folder, *settings, **more):
    bench = Bench(folder, {}, edits=list(map(Override.parse, settings)), **more)
    bench.begin()
    return bench


@pytest.fixture
def bench(folder):
    return started(folder)


def put(bench, *settings):
    for each in settings:
        assert act(bench, "set", value=each), bench.state.refusals


def save(bench, *settings):
    write_scenario(load_scenario(bench.source, settings), bench.source, force=True)
    follow(bench)


def retype(bench, old, new, *names):
    for path in (Path(bench.source, name) for name in names):
        text = path.read_text("utf-8")
        assert old in text
        path.write_text(text.replace(old, new), "utf-8")
    follow(bench)


def played(bench):
    return model_of(bench.state.scenario)


def fees(bench):
    return list(played(bench).board[1].fees[:3])


def cell(bench, key):
    return next(x for x in tags(parts(bench)["editor"], "input") if x.get("data-key") == key)


def asked(bench):
    return text_of(parts(bench, "en")["questions"])


def test_a_scenario_is_the_same_after_it_was_taken_apart():
    shipped = [model_of(wcsim.load(name)) for name in shipped_scenarios()]
    effect = ["fields.20.effect=Moscow +1 corpz", "players.3.news.2.count=0", "piles.leader.all=0"]
    for scenario in (*shipped, model_of(wcsim.load(set=effect)), *map(random_board, range(8))):
        stored = json.loads(json.dumps(take_apart(scenario, {}).values))
        assert Parts(stored).model == scenario
        assert take_apart(scenario, stored).values == stored


def test_any_scenario_can_be_a_draft_on_any_other():
    """As an opened version is, after the file has become another board."""
    file = wcsim.load()
    work = Work.of(file, take_apart(model_of(file), {}), Draft())
    for scenario in (model_of(wcsim.load("second-edition")), *map(random_board, range(8))):
        opened = Work.of(file, work.base, work.giving(scenario, {}))
        assert (opened.scenario.fingerprint, opened.aside) == (scenario.fingerprint, {})
        assert opened.played.model.targets == scenario.targets


@pytest.mark.parametrize("lang", ["en", "de"])
def test_typing_what_a_cell_shows_changes_nothing(folder, lang):
    wcsim.init(folder, "second-edition", set="targets.wars_per_game=1.1250..7.5", force=True)
    bench = started(folder)
    cells = {
        x["data-at"]: x.get("value")
        for x in tags(parts(bench, lang)["editor"], "input")
        if "data-at" in x and "type" not in x
    }
    fields = [each for each in cells if each.startswith("field:")]
    for address in cells.keys() - set(fields[20:]):
        assert bench.state.work.edit(address, cells[address]).changes == {}, address


def test_a_typed_number_stays_while_its_region_is_scaled(bench):
    put(bench, f"{LAGOS}1=45", f"{AFRICA}=150%", f"{AFRICA}=200%")
    assert fees(bench) == [40, 45, 580]
    put(bench, f"{LAGOS}2=50%")
    assert fees(bench) == [40, 45, 290] and "2 eingetippte Zahlen" in parts(bench)["editor"]
    put(bench, f"{AFRICA}=100%", f"{LAGOS}1=40")
    assert bench.state.work.draft.changes == {}


def test_a_cell_adds_to_what_it_shows(bench):
    assert all(type_in(bench, "debt.loan", text) for text in ("300", "+50", "+50"))
    assert played(bench).debt.loan == 400


def test_the_first_edits_mean_what_they_mean_in_any_command(folder):
    given = [f"{LAGOS}1=50", "cities.all.fees=200%", "cities.all.fees=200%", "house.auction=yes"]
    bench = started(folder, *given, RULE.format(5))
    assert bench.state.scenario == wcsim.load(folder, set=[*given, RULE.format(5)])
    assert fees(bench) == [80, 200, 1160] and cell(bench, "cities.all.fees")["value"] == "400%"
    assert started(folder, *given, RULE.format(5)).state.history == bench.state.history


def test_a_loaded_scenario_brings_its_changes(folder):
    loaded = wcsim.load(folder, set={f"{LAGOS}1": 50, "targets.median_rounds": (20, 30)})
    assert Bench(loaded, {}).state.scenario == loaded


def test_the_first_edits_join_the_draft_and_ask_where_they_differ(bench):
    put(bench, "start.cash=900", "bonus.cash=10")
    again = started(bench.source, "start.cash=800", "regions.europe.fees=120%")
    assert cell(again, "regions.Europe.fees")["value"] == "120%" and played(again).bonus.cash == 10
    assert "This page: 900 The command: 800" in asked(again)


def test_a_slider_scales_a_saved_number_unless_that_was_copied_from_the_page(bench):
    put(bench, f"{AFRICA}=200%")
    save(bench, f"{LAGOS}0=30", f"{LAGOS}2=580")
    assert (fees(bench), cell(bench, AFRICA)["value"], asked(bench)) == ([60, 80, 580], "200%", "")
    assert "slider also scales" in bench.state.notice


def test_a_slider_is_back_at_100_once_the_file_has_all_its_numbers(bench):
    put(bench, f"{AFRICA}=200%")
    save(bench, f"{AFRICA}=200%")
    assert (fees(bench), bench.state.work.draft.changes) == ([40, 80, 580], {})


def test_a_save_keeps_every_edit_of_another_value(bench):
    mine = [RULE.format(5), "players.3.start.cash=900", "cities.lagos.mortgage=50"]
    put(bench, *mine)
    save(bench, RULE.format(7), "start.cash=1000", "cities.lagos.price=300")
    assert (bench.state.scenario, asked(bench)) == (wcsim.load(bench.source, set=mine), "")


def test_an_opened_version_and_its_edits_outlast_a_save(bench):
    put(bench, f"{AFRICA}=150%", "start.cash=900")
    act(bench, "pin", value="one"), act(bench, "reset"), act(bench, "open", "one")
    put(bench, "bonus.cash=10")
    save(bench, "debt.loan=300")
    mine = [f"{AFRICA}=150%", "start.cash=900", "bonus.cash=10"]
    assert bench.state.scenario == wcsim.load(bench.source, set=mine)
    assert cell(bench, AFRICA)["value"] == "150%"


def test_edits_follow_a_card_and_a_region_that_are_renamed(bench):
    rule = "house_rules.add=lands on {} | {} +1 corpz"
    put(bench, f"{LAGOS}1=70", f"{AFRICA}=200%", rule.format("Africa", "Lagos"))
    for old, new in ("Lagos", "Kiel am Meer"), ("Africa", "Nord"):
        names = [
            x for x in ("board.csv", "news.csv") if old in Path(bench.source, x).read_text("utf-8")
        ]
        retype(bench, old, new, *names)
        assert f"“{old}” now belong to “{new}”" in bench.state.notice
    assert fees(bench) == [40, 70, 580]
    expected = wcsim.load(bench.source, set=rule.format("Nord", "Kiel am Meer"))
    assert played(bench).house_rules == model_of(expected).house_rules


def test_edits_follow_their_cards_when_rows_move(bench):
    put(bench, "news.2.count=0", "players.3.news.3.count=5", f"{LAGOS}1=70")
    titles = [card.title for card in played(bench).news]
    retype(bench, f"\n{titles[0]},", f"\nNew,+10b,1,designer\n{titles[0]},", "news.csv")
    retype(bench, "\n1,city,Lagos", "\nx,city,Lagos", "board.csv")
    second = played(bench).board[2]
    retype(bench, f"\n2,city,{second.name}", f"\n1,city,{second.name}", "board.csv")
    retype(bench, "\nx,city,Lagos", "\n2,city,Lagos", "board.csv")
    assert [card.title for card in played(bench).news if not card.count] == [titles[1]]
    assert [x.title for x in played(bench).for_players(3).news if x.count == 5] == [titles[2]]
    assert (played(bench).board[2].fees[1], played(bench).board[1].fees) == (70, second.fees)


def test_an_edit_follows_a_news_card_with_a_new_title_or_effect_but_not_with_both(bench):
    put(bench, "news.2.count=0")
    row = Path(bench.source, "news.csv").read_text("utf-8").splitlines()[2]
    retitled = row.replace(played(bench).news[1].title, "First")
    for old, new, count in (
        (row, retitled, 0),
        (retitled, "First,+7b,1,designer", 0),
        ("First,+7b", "Second,+8b", 1),
    ):
        retype(bench, old, new, "news.csv")
        assert played(bench).news[1].count == count
    assert "First: count 0 (the file no longer has this)" in asked(bench)


def test_an_edit_of_a_card_that_is_cut_waits_until_it_is_pasted(bench):
    put(bench, "news.2.count=0")
    before, path = played(bench), Path(bench.source, "news.csv")
    row = path.read_text("utf-8").splitlines()[2] + "\n"
    retype(bench, row, "", "news.csv")
    assert f"{before.news[1].title}: count 0 (the file no longer has this)" in asked(bench)
    assert all(card.count for card in played(bench).news)
    path.write_text(path.read_text("utf-8") + row, "utf-8")
    follow(bench)
    assert (played(bench).news[-1], asked(bench)) == (before.news[1], "")


def test_an_edit_that_no_longer_fits_is_shown_and_holds_no_other_up(bench):
    save(bench, "cities.lagos.region=Kiel")
    put(bench, "house_rules.add=lands on Kiel | +5b", "start.cash=900")
    save(bench, "cities.lagos.region=Africa")
    assert (played(bench).house_rules, played(bench).start.cash) == ((), 900)
    assert "Kiel" in asked(bench) and "names a card or region" in asked(bench)
    (button,) = tags(parts(bench)["questions"], "button")
    assert act(bench, "drop", button["data-target"]) and asked(bench) == ""


def test_a_rule_that_is_copied_into_the_file_is_played_once(bench):
    save(bench, RULE.format(7))
    put(bench, RULE.format(5), RULE.format(6))
    save(bench, "house_rules.1=passes start | +5b", RULE.format(6))
    assert [each.steps[0].amount for each in played(bench).house_rules] == [5, 6]
    assert bench.state.work.draft.changes == {}


def test_a_rule_that_is_removed_here_and_changed_there_is_asked_about(bench):
    save(bench, RULE.format(7))
    put(bench, "house_rules.1=none")
    save(bench, "house_rules.1=passes start | +8b")
    assert "This page: left out Your file:" in asked(bench) and "8b" in asked(bench)
    act(bench, "theirs")
    assert bench.state.scenario == wcsim.load(bench.source)


def test_a_rule_that_is_added_and_removed_leaves_no_edit(bench):
    put(bench, RULE.format(100), "house_rules.1=none")
    assert (bench.state.work.draft.changes, len(bench.state.history.past)) == ({}, 2)


def test_an_idea_replaces_the_last_one_and_nothing_else(bench):
    work = bench.state.work
    ideas = ["house.auction=yes", "house.hand_limit=3"], [RULE.format(5)]
    offers = [work.offer_of(model_of(wcsim.load(work.scenario, set=each))) for each in ideas]
    for offer, edit in zip(offers, ("house.hand_limit=4", "start.cash=900"), strict=True):
        bench._step(with_idea(work.base, bench.state.work.draft, offer, "run"))
        put(bench, edit)
    expected = ["house.hand_limit=4", "start.cash=900", RULE.format(5)]
    assert bench.state.scenario == wcsim.load(bench.source, set=expected)


def test_a_baseline_is_a_copy(bench):
    put(bench, "start.cash=900")
    act(bench, "pin", value="one"), act(bench, "baseline", "one"), act(bench, "unpin", "one")
    put(bench, "start.cash=800")
    act(bench, "pin", value="one")
    for each in bench, started(bench.source):
        assert model_of(each.state.baseline.scenario).start.cash == 900
        assert "an earlier “one”" in parts(each, "en")["changes"]


def test_a_file_that_is_held_for_any_time_is_read_in_the_end(bench, monkeypatch):
    def held(path, *_):
        raise PermissionError(13, "Permission denied", str(path))

    with monkeypatch.context() as patch:
        patch.setattr("wcsim.scenario.files.layers.read_table_file", held)
        retype(bench, "cash = 1700", "cash = 1234", "scenario.toml")
        for _ in range(25):
            bench.look_at_files()
        assert bench.state.file.errors
    bench.look_at_files()
    assert (played(bench).start.cash, bench.state.file.errors) == (1234, ())


def test_a_missing_table_is_waited_for_even_after_a_restart(folder):
    wcsim.init(folder, set=f"{LAGOS}0=30", force=True)
    toml = (folder / "scenario.toml").read_text("utf-8").splitlines(keepends=True)
    (folder / "scenario.toml").write_text(
        "".join(x for x in toml if not x.startswith("board =")), "utf-8"
    )
    put(bench := started(folder), f"{LAGOS}1=70")
    (folder / "board.csv").rename(folder / "away")
    follow(bench)
    for each in bench, started(folder):
        assert fees(each) == [30, 70, 290] and "board.csv: fehlt" in parts(each)["header"]
    act(bench, "do_without"), follow(bench)
    assert (fees(bench), bench.state.file.errors) == ([20, 70, 290], ())


def test_a_folder_that_is_moved_takes_its_draft_along(bench, tmp_path):
    put(bench, "start.cash=900")
    moved = started(shutil.move(bench.source, tmp_path / "elsewhere"))
    assert (played(moved).start.cash, moved.state.file.errors) == (900, ())


def test_two_workbenches_on_one_folder_share_the_draft(bench):
    other = started(bench.source)
    put(bench, "start.cash=900"), put(other, "bonus.cash=10"), follow(bench)
    assert (played(bench).start.cash, played(bench).bonus.cash) == (900, 10)


def test_a_draft_that_cannot_be_written_is_announced_and_written_later(bench):
    bench.folder.home.write_text("in the way")
    put(bench, "start.cash=900")
    assert "noch nicht gesichert" in parts(bench)["header"]
    bench.folder.home.unlink(), follow(bench)
    assert bench.state.unwritten == "" and played(started(bench.source)).start.cash == 900


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"format": 2}', "newer wcsim"),
        ('{"format": 1, "content": {', "damaged"),
        ("[]", "damaged"),
    ],
)
def test_a_draft_that_cannot_be_read_is_never_overwritten(bench, text, cause):
    put(bench, "start.cash=900")
    bench.keeper.path.write_text(text)
    with pytest.raises(InputError, match=rf"draft\.json: .*{cause}"):
        started(bench.source)
    put(bench, "start.cash=800")
    assert (bench.folder.home / "draft-other.json").read_text() == text


def test_a_draft_of_format_1_opens(folder):
    """Never renew this file. It was written on the board of `make_scenario`."""
    shutil.rmtree(folder)
    (make_scenario(folder) / "workbench").mkdir()
    shutil.copy(Path(__file__).with_name("draft-1.json"), folder / "workbench" / "draft.json")
    bench = started(folder)
    edits = ["regions.</table>.fees=150%", f"{FEE}=70", "players.3.start.cash=900", RULE.format(5)]
    assert bench.state.scenario.fingerprint == wcsim.load(folder, set=edits).fingerprint
    assert "1.60" in asked(bench) and "This page: 70 The command: 80" in asked(bench)
    assert len(bench.state.history.past) == 6


def test_a_rules_name_and_an_added_card_outlast_a_restart(folder):
    started(folder, RULE.format(10), "house_rules.last.name=Dole", "news.add=Tax | -50b | 2")
    scenario = model_of(started(folder).state.scenario)
    assert [rule.name for rule in scenario.house_rules] == ["Dole"]
    assert (scenario.news[-1].title, scenario.news[-1].count) == ("Tax", 2)
