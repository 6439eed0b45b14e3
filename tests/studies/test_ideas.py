import pytest

import wcsim
from tests.playing import match, played, row
from wcsim.scenario.files.load import load_scenario
from wcsim.scenario.model.targets import Metric
from wcsim.scenario.overrides.apply import apply_overrides
from wcsim.studies.core.effects import Tried
from wcsim.studies.core.panel import Table
from wcsim.studies.design import ideas as ranking
from wcsim.studies.design.idea import Idea, read_ideas
from wcsim.studies.design.weighing import Weighed

BRIEF = {f"targets.{metric}": "none" for metric in Metric}
BRIEF |= {"targets.first_out_wait": "..5", "targets.wars_per_game": "0.5.."}
OWN = """Idee;Einstellung;wann;wenn;Wirkung
Peace;start.corpz=0;;;
;bonus.corpz=0;;;
;stoxx.mixed_set_corpz=0;;;
;rules.attacks=1;;;
Last call;;goes out;;end the game
Too late;;each round;round > 299;everyone +10b
"""


@pytest.fixture(scope="module")
def ranked(tmp_path_factory):
    file = tmp_path_factory.mktemp("ideas") / "ideas.csv"
    file.write_text(OWN, encoding="utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(ranking, "_FINALISTS", 3)
        return wcsim.ideas(file=file, set=BRIEF, games=200)


def test_the_first_idea_meets_the_brief_when_it_is_played_again(ranked):
    table = ranked["ideas"]
    assert list(table.columns[:3]) == ["idea", "verdict", "median_rounds"]
    assert (table["verdict"][0], table["rank"][0]) == ("meets the brief", 1)
    settings = [f"{key}={band}" for key, band in BRIEF.items()] + table["set"][0].splitlines()
    again = wcsim.simulate(set=settings, games=200, seed=31)["metrics"]
    assert set(again["target"].dropna()) == {"met"}


def test_a_row_that_does_what_a_setting_does_ties_with_it(ranked):
    own, known = (row(ranked["ideas"], idea=x) for x in ("Last call", "house.end_after_out=1"))
    assert own["rank"] == known["rank"] == 1
    assert own["median_rounds"] == pytest.approx(known["median_rounds"], abs=2)


def test_a_pair_that_adds_nothing_is_not_ranked(ranked):
    table = ranked["ideas"]
    pairs = table[table["idea"].str.contains("house.end_after_out=1") & (table["rules"] > 1)]
    assert set(pairs["verdict"]) <= {"dropped early", "breaks the game"}
    assert row(table, idea="the game as it is")["targets_missed"] == 1
    assert row(table, idea="the game as it is")["side_effects"] == "misses first_out_wait"
    assert row(table, idea="Peace")["rules"] == 4
    assert any(note.startswith("Too late: House rule 1 never fired") for note in ranked.notes)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("idea,set\nA,start.cahs=1\n", r"row 2: .*start\.cash"),
        ("idea,set,note\nA,,later\n", "row 2: needs a setting"),
        ("idea,set\nA,start.cash=1700\n", "'A' changes nothing"),
        ("idea,set\nA,start.cash=900\nA,targets.seat_gap=none\n", "changes the targets"),
        ("idea,when,effect\nA,sneezes,+1 corpz\n", "row 2: .*sneezes"),
    ],
)
@pytest.mark.filterwarnings("ignore")
def test_a_bad_idea_is_refused_with_its_place(tmp_path, text, cause):
    (tmp_path / "ideas.csv").write_text(text)
    with pytest.raises(wcsim.InputError, match=cause):
        wcsim.ideas(file=tmp_path / "ideas.csv", games=10**9)


def test_too_many_ideas_are_refused_before_any_is_tried(tmp_path):
    """Trying a row would find its unknown setting."""
    (file := tmp_path / "ideas.csv").write_text(
        "idea,set\n" + "".join(f"Idea {n},start.cahs={n}\n" for n in range(51))
    )
    with pytest.raises(wcsim.InputError) as refusal:
        wcsim.ideas(file=file)
    assert [x.cause for x in refusal.value.problems] == ["has 51 ideas; list from 1 to 50"]


@pytest.mark.parametrize(
    ("helps_family", "kinds", "verdict"),
    [
        (True, "family; balanced", "meets the brief"),
        (False, "family; balanced", "helps"),
        (True, "family; balanced; learned", "helps"),
    ],
)
def test_a_target_must_hold_at_every_table_and_all_must_be_played(helps_family, kinds, verdict):
    def table(bots, *changes):
        brief = (f"{key}={band}" for key, band in BRIEF.items())
        chosen = match(*brief, f"analysis.bots={kinds}", *changes, bots=bots)
        return played(chosen.but(bots_named=False), 100)

    home, other, rule = Table(4, "balanced"), Table(4, "family"), "house.end_after_out=1"
    before = {at: table(at.bots) for at in (home, other)}
    after = {home: table("balanced", rule), other: table("family", *[rule] * helps_family)}
    weighed = Weighed(Idea(rule, ()), before[home].match, Tried(before, after), True)
    assert weighed.verdict == verdict


def test_an_effect_of_two_lines_is_two_steps(tmp_path):
    (file := tmp_path / "ideas.csv").write_text('idea,when,effect\nA,buys,"+100b\neveryone -20b"\n')
    standard = load_scenario()
    (idea,) = read_ideas(file, standard, print)
    assert list(map(str, idea.changes)) == ["house_rules.add=buys |  | player +100b; everyone -20b"]
    typed = [("house_rules.add", "buys | +100b\neveryone -20b")]
    assert apply_overrides(standard, typed) == apply_overrides(standard, idea.changes)
