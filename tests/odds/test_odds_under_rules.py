"""The exact tables under settings and house rules, against arithmetic and against the engine."""

import numpy as np
import pytest

import wcsim
from wcsim.odds.landing import landing_chances
from wcsim.odds.ordered_moves import long_run_landings
from wcsim.scenario.files.load import load_scenario

pytestmark = pytest.mark.filterwarnings("ignore")

BOARD = """position,kind,name,region,price,border,fee_0,fee_1,fee_2,effect
0,fiscal_year,Start
1,city,Alt,Nord,10,2,0,0,0
2,news,News
3,city,Burg,Nord,10,2,0,0,0
4,hq,HQ
5,city,Celle,Süd,10,2,0,0,0
6,influence,Media,,10
7,effect,Hafen,,,,,,,{}
8,city,Dorf,Süd,10,2,0,0,0
9,crisis,Crisis
10,news,News
11,city,Eck,Süd,10,2,0,0,0
"""
NO_CHOICES = """from wcsim.plugin import NO, NONE, Topic, compiled

@compiled
def plain(table, me):
    topic = table.question.topic
    if topic == Topic.LEADER_CARD:
        return NONE
    if topic == Topic.PAY_CRISIS or topic == Topic.CENSOR:
        return NO
    if topic == Topic.BUY:
        return NO
"""


@pytest.fixture
def board(tmp_path):
    def make(*rules, field="+1b", news="Calm,+1b,1", **settings):
        (tmp_path / "board.csv").write_text(BOARD.format(field), encoding="utf-8")
        (tmp_path / "news.csv").write_text(f"title,effect,count\n{news}\n")
        changes = [f"{key.replace('__', '.')}={value}" for key, value in settings.items()]
        return wcsim.load(tmp_path, set=changes + [f"house_rules.add={rule}" for rule in rules])

    return make


def landings(scenario, **options):
    return wcsim.exact_odds("landing", scenario, **options)["landing"]["probability"].to_numpy()


def test_a_field_that_moves_to_hq_is_like_crisis():
    moved = wcsim.load(set={"fields.30.effect": "moves to HQ"})
    assert landings(moved) == pytest.approx(landings("standard"), abs=1e-14)
    assert landings(moved).std() > 0.001


@pytest.mark.parametrize("changes", [[], ["house.move_dice=2"], ["rules.move_die=2"]])
def test_without_other_moves_the_odds_are_those_that_bots_reckon(changes):
    scenario = load_scenario(overrides=changes)
    assert long_run_landings(scenario) == pytest.approx(landing_chances(scenario), abs=1e-14)


def test_a_leader_that_always_starts_from_one_field_lands_as_the_dice_fall(board):
    scenario = board("turn starts | moves to HQ", house__move_dice=2, rules__move_die=3)
    assert landings(scenario) * 9 == pytest.approx([0] * 6 + [1, 2, 3, 2, 1, 0])


@pytest.mark.parametrize(
    ("rules", "more"),
    [
        ((), {"field": "moves 5 back"}),
        ((), {"news": "Flight,moves to a city,3\nJail,crisis; moves 2 ahead,2\nCalm,+1b,1"}),
        (["lands on any field | d6 >= 4 | moves 3 back", "lands on Nord | moves to Hafen"], {}),
        (["lands on any field | rolled a 2 | moves to Dorf"], {}),
        (["lands on Crisis | moves 3 ahead"], {"events__crisis_turns": 0}),
        (["passes start | d4 != 1 | moves to Celle"], {"rules__move_die": 30}),
        (["turn starts | d4 = 1 | crisis", "each round | d6 > 3 | moves to Süd"], {}),
        (["each round | d6 <= 2 | everyone moves to Burg", "setup | moves to Eck"], {}),
        ((), {"field": "rolled city +1b; otherwise drawer moves to Alt", "rules__border_die": 4}),
    ],
)
def test_the_engine_lands_where_the_odds_say(board, tmp_path, rules, more):
    """Without those moves, the odds would be off by far more than the margin."""
    (tmp_path / "bot.py").write_text(NO_CHOICES)
    settings = {"rules__move_die": 4, "rules__round_cap": 1000} | more
    scenario = board(*rules, **settings)
    played = wcsim.simulate(scenario, bots=f"{tmp_path}/bot.py:plain", games=30, jobs=1)
    counts = played["landings"].sort_values("position")["count"].to_numpy()
    unmoved = board(**{key: x for key, x in settings.items() if "__" in key})
    assert np.abs(counts / counts.sum() - landings(scenario)).max() < 0.004
    assert np.abs(counts / counts.sum() - landings(unmoved)).max() > 0.012


@pytest.mark.parametrize(
    ("rule", "reason"),
    [
        ("lands on Alt | cash > 100 | moves to HQ", "how the game stands"),
        ("conquers | moves to HQ", "how the game stands"),
        ("turn starts | round >= 12 | moves 1 ahead", "some rounds only"),
        ("lands on Alt | everyone moves to HQ", "the other players"),
        ("each round | richest moves to HQ", "the other players"),
    ],
)
def test_a_move_that_no_dice_decide_is_refused(board, rule, reason):
    with pytest.raises(
        wcsim.InputError, match=f"house rule 2: moves a Leader .*{reason}.*landings"
    ):
        landings(board("conquers | +1 corpz", rule))


def test_what_else_has_no_exact_landings(board):
    with pytest.raises(wcsim.InputError, match=r"field 7 \(Hafen\): .*the other players"):
        landings(board(field="everyone moves 2 back"))
    with pytest.raises(wcsim.InputError, match="no move ends with a landing"):
        landings(board("turn starts | crisis"))
    assert "left out: Scandal." in " ".join(wcsim.exact_odds("landing").notes)


def test_fixed_sums_of_house_rules_move_the_fee_above_which_war_pays(board):
    def one_against_one(*rules):
        table = wcsim.exact_odds("combat", board(*rules))["break_even"]
        return table.query("army == 1 and garrison == 1")["fee"].item(), table.attrs["caption"]

    # The attacker wins 15 of 36 throws, and else loses a Corpz of 30b.
    assert one_against_one()[0] == pytest.approx(21 / 15 * 30)
    fee, caption = one_against_one(
        "conquers | -100b; +1 corpz",
        "pays a fee | -20b",
        "loses a city | +50b",
        "conquers Alt | +500b",
        "conquers | +1 general",
    )
    assert fee == pytest.approx(42 + 100 - 30 - 20) and caption.endswith("add: 4, 5.")
    assert one_against_one("conquers | +500b")[0] == 0


def test_more_dice_or_a_larger_airlift_fill_no_more_than_the_slots(board):
    scenario = board(rules__border_dice=4, rules__airlift_garrison=4, rules__air_corpz=3)
    assert wcsim.exact_odds("border", scenario)["roll_or_place"]["mean_placed"].max() == 2
    airlift = wcsim.exact_odds("air", scenario)["airlift"]
    assert (airlift["garrison"] + airlift["arrived"]).max() == 2


def test_a_wild_card_arrives_with_less_than_two_dice_can(board):
    scenario = board("lands on Media | -1 corpz", house__move_dice=3, piles__leader__1=0)
    table = wcsim.exact_odds("influence", scenario)["influence"]
    assert table.query("arrival == 1")["probability"].tolist() == [0]
    assert table.attrs["caption"].endswith("house rules add: 1.")


def test_a_hand_above_the_limit_is_refused():
    with pytest.raises(wcsim.InputError, match=r"3 cards, but house\.hand_limit is 2"):
        wcsim.exact_odds("combat", set={"house.hand_limit": 2}, general="4,5,win")


def test_the_odds_are_for_the_player_count_that_simulate_plays():
    scenario = wcsim.load(set=["analysis.players=2..3", "players.3.rules.combat_die=4"])

    def one_kill(**options):
        result = wcsim.exact_odds("attack", scenario, **options)
        assert result.meta["fingerprint"] == scenario.fingerprint
        return result["attack"].query("dice == 1 and kills == 1")[
            "probability"
        ].item(), result.notes[-1]

    assert one_kill()[0] == pytest.approx(6 / 16) and "for 3 players" in one_kill()[1]
    assert one_kill(players=2)[0] == pytest.approx(15 / 36)
