"""`design` as a designer uses it. The bots are quick ones, or experts who have hardly practised."""

import re
import threading

import pytest

import wcsim
from tests.boards import gentle_board
from tests.cli.program import call
from tests.playing import row
from wcsim.scenario.files.load import load_scenario
from wcsim.scenario.files.write import write_scenario
from wcsim.scenario.model.words import Source
from wcsim.scenario.overrides.apply import apply_overrides
from wcsim.scenario.text.catalog import SETTINGS
from wcsim.studies.core.describing import describe
from wcsim.studies.design.printable import keeps_order

NO_CARDS = {"targets.must_buy_cards": "none", "targets.dead_cards": "none"}
BRIEF = {"targets.median_minutes": "55..95", "targets.long_wait_share": "..10%", **NO_CARDS}
IDEAS = """idea,set,when,if,effect
Doomsday,,each round,round >= 30,everyone -1500b
Bank armies,rules.placement_source=bank,,,
"""


def load(folder):
    return load_scenario(folder, warn=lambda problem: None)


def figures(folder, **options):
    return wcsim.simulate(folder, games=1000, seed=99, **options)["metrics"].set_index("metric")


@pytest.fixture(scope="module")
def designed(tmp_path_factory):
    """A board of three hours, and an idea that would meet the brief by a disguised clock."""
    folder = tmp_path_factory.mktemp("design")
    write_scenario(gentle_board(2), folder / "board")
    (folder / "ideas.csv").write_text(IDEAS, encoding="utf-8")
    brief = BRIEF | {"analysis.players": "3;5", "analysis.bots": "balanced"}
    options = {"file": folder / "ideas.csv", "games": 600, "report": folder / "report"}
    result = wcsim.design(
        folder / "board", out=folder / "edition", set=brief, max_rules=2, **options
    )
    return result, apply_overrides(load(folder / "board"), list(brief.items())), folder


def test_the_edition_meets_the_brief_when_it_is_played_again(designed):
    result, _, folder = designed
    assert result["editions"]["verdict"][0] == "meets the brief"
    assert list(result["brief"]["target"]) == ["met", "met"]
    for players in 3, 5:
        again = figures(folder / "edition", players=players)
        assert 55 < again["value"]["median_minutes"] < 95
        assert again["value"]["long_wait_share"] < 0.1 and again["value"]["wars_per_game"] > 3


def test_a_disguised_clock_is_declined_although_it_would_meet_the_targets(designed):
    result, _, folder = designed
    rule = {"house_rules.add": "each round | round >= 30 | everyone -1500b"}
    with_it = figures(folder / "board", set=BRIEF | rule, players=5)
    assert set(with_it["target"][["median_minutes", "long_wait_share"]]) == {"met"}
    assert with_it["value"]["clock_share"] > 0.5
    assert "1500b" not in "".join(result["editions"]["set"])
    assert result["brief"]["clock_share"].max() == 0
    assert any(
        "“Doomsday” was declined, since it ends games by the clock" in x for x in result.notes
    )


def test_it_keeps_to_the_limits_and_leaves_assumptions_alone(designed):
    result, old, folder = designed
    described = describe(old, load(folder / "edition"))
    assert described.rules == result.meta["rules_changed"] <= 2
    assert len(described.cards) == result.meta["cards_changed"] <= 8
    assert described.measuring == [] and keeps_order(old.board, described.new.board)
    settings = [SETTINGS[x] for x in described.settings if x in SETTINGS and "house." not in x]
    assert [each.key for each in settings if each.source == Source.ASSUMED] == []
    assert any("“Bank armies” was left out, since it changes an assumed" in x for x in result.notes)


def test_what_is_said_to_be_missed_without_a_change_is_missed(designed):
    result, _, folder = designed
    changes = result["changes"]
    assert len(changes) == 2
    for index, said in changes["missed_without"].items():
        others = [line for each in changes["set"].drop(index) for line in each.splitlines()]
        metric = "median_minutes" if said.startswith("“Typical game") else "long_wait_share"
        players = int(re.search(r"with (\d) balanced", said)[1])
        others += [f"{key}={band}" for key, band in BRIEF.items()]
        assert figures(folder / "board", set=others, players=players)["target"][metric] != "met"


def test_an_early_end_comes_with_the_nearest_edition_that_keeps_the_games_own(designed):
    result, _, folder = designed
    early, own = result["editions"].to_dict("records")
    assert (early["edition"], own["edition"]) == ("early-end", "own-ending")
    assert "end on points" in early["cost"] and own["cost"].startswith("It misses the brief")
    assert own["verdict"] == "misses the brief"
    assert figures(folder / "edition" / "own-ending", players=5)["value"]["domination_share"] > 0.8


def test_its_report_has_every_change_in_words(designed):
    result, _, folder = designed
    page = (folder / "report" / "report.html").read_text(encoding="utf-8")
    assert all(change.split(". ")[0] in page for change in result["changes"]["change"])


def test_the_games_own_ending_is_kept_where_it_will_do(tmp_path):
    brief = {"targets.median_minutes": "50..70", **NO_CARDS}
    result = wcsim.design(out=tmp_path, set=brief, bots="balanced", games=400)
    (edition,) = result["editions"].to_dict("records")
    assert (edition["edition"], edition["verdict"]) == ("own-ending", "meets the brief")
    assert edition["rules"] + edition["cards"] == 1
    assert figures(tmp_path)["value"]["domination_share"] > 0.8


def test_a_game_that_meets_its_brief_is_left_as_it_is(tmp_path):
    brief = {"targets.median_minutes": "40..200", **NO_CARDS}
    result = wcsim.design(out=tmp_path, set=brief, bots="balanced", games=150)
    assert result["changes"].empty and result.notes[0].startswith("Nothing needs to change")


def test_the_limit_that_stands_in_the_way_is_named(tmp_path):
    brief = {"targets.long_wait_share": "..10%", **NO_CARDS}
    result = wcsim.design(
        out=tmp_path, set=brief, max_rules=0, max_cards=0, bots="balanced", games=200
    )
    assert result["editions"]["verdict"][0] == "misses the brief"
    assert result.notes[0].startswith("No edition within the limits")
    assert "With max_rules=1" in result.notes[1]


def test_a_target_out_of_reach_is_named(tmp_path):
    brief = {"targets.wars_per_game": "900..", **NO_CARDS}
    result = wcsim.design(out=tmp_path, set=brief, max_rules=1, bots="balanced", games=40)
    assert result["editions"]["verdict"][0] == "misses the brief"
    assert any(x.startswith("This target stands in the way") and "Wars" in x for x in result.notes)


def test_locks_and_bounds_hold_for_rules_and_for_each_player_count(tmp_path):
    brief = {"targets.median_minutes": "75..140", "analysis.players": "3;5", **NO_CARDS}
    limits = {"lock": ["house", "house_rules", "rules", "news"], "bound": "start.cash=1500..3000"}
    result = wcsim.design(out=tmp_path, set=brief, bots="balanced", games=150, **limits)
    old, new = load_scenario(), load(tmp_path)
    assert result.meta["rules_changed"]
    for played in map(new.for_players, (3, 5)):
        assert (played.house, played.house_rules, played.rules) == (old.house, (), old.rules)
        assert played.news == old.news and 1500 <= played.start.cash <= 3000


def test_a_cancelled_search_writes_its_best_so_far(tmp_path):
    cancel = threading.Event()

    def progress(done, _):
        if done > 15_000:
            cancel.set()

    with pytest.raises(wcsim.Cancelled) as stopped:
        wcsim.design(out=tmp_path, set=BRIEF, bots="balanced", cancel=cancel, progress=progress)
    result = stopped.value.result
    assert result["editions"]["verdict"][0] == "not confirmed" and result.meta["partial"]
    assert describe(load_scenario(), load(tmp_path)).rules == result.meta["rules_changed"] > 0


def test_experts_learn_the_edition_itself_and_jobs_change_nothing(tmp_path):
    options = {"set": BRIEF, "games": 40, "bots": "learned", "max_rules": 1}
    one, two = (wcsim.design(out=tmp_path / str(n), jobs=n, **options) for n in (1, 2))
    assert one["brief"].equals(two["brief"]) and one["changes"].equals(two["changes"])
    assert list(one["brief"]["bot"]) == ["learned"]


@pytest.mark.slow
def test_must_buy_cards_are_mended_alike_and_stay_mended(tmp_path):
    brief = {"oceans.all.price": 120, "targets.must_buy_cards": "..0"}
    result = wcsim.design(
        out=tmp_path, set=brief, max_rules=0, max_cards=4, bots="balanced", games=1500
    )
    oceans = [each for each in load(tmp_path).properties if each.kind.word == "ocean"]
    assert len({each.price for each in oceans}) == 1 and oceans[0].price % 10 == 0
    assert "Buying gains" in result["changes"]["missed_without"][0]
    before, after = (
        wcsim.prices(source, bots="balanced", games=60_000, seed=5, **more)["prices"]
        for source, more in (("standard", {"set": brief}), (tmp_path, {}))
    )
    assert before[before["kind"] == "ocean"]["buy_edge"].mean() > 0.05
    assert abs(after[after["kind"] == "ocean"]["buy_edge"].mean()) < 0.04
    for each in (row(after, name=x.name) for x in oceans):
        assert each["buy_edge_low"] < 0.05 and each["buy_edge_high"] > -0.05


def test_cards_that_do_not_fit_the_limit_are_named_with_the_limit_that_they_need(tmp_path):
    brief = {"oceans.all.price": 20, "targets.must_buy_cards": "..0"}
    result = wcsim.design(
        out=tmp_path, set=brief, max_rules=0, max_cards=1, bots="balanced", games=300
    )
    (left,) = (each for each in result.notes if each.startswith("Still too good"))
    (advice,) = (each for each in result.notes if "allow more cards" in each)
    assert "Atlantic" in left and "Pacific" in left
    named = sum(each.count(",") + 1 for each in result.notes if each.startswith("Still "))
    needed = int(re.search(r"max_cards=(\d+)", advice)[1])
    assert named <= needed <= named + result.meta["cards_changed"]


def test_the_terminal_speaks_german_and_prints_no_key(tmp_path, capsys):
    words = [x for key, value in BRIEF.items() for x in ("--set", f"{key}={value}")]
    words += ["--out", tmp_path, "--bots", "balanced", "--games", 60, "--lang", "de"]
    assert call("design", *words) == 0
    out = capsys.readouterr().out
    assert "Neue Regel" in out and "New rule" not in out and "house." not in out


@pytest.mark.parametrize(
    ("wishes", "cause"),
    [({"max_rules": -1}, "^max_rules"), ({"lock": "house.auktion"}, "^lock house.auktion")],
)
def test_bad_wishes_are_refused_before_any_game(tmp_path, wishes, cause):
    with pytest.raises(wcsim.InputError, match=cause):
        wcsim.design(out=tmp_path, games=10**9, **wishes)
