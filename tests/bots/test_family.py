"""`family` keeps its habits on any board, and a profile can change them."""

from collections import Counter

import pytest

import wcsim
from benchmarks.family import never_owned
from tests.boards import gentle_board, random_board
from tests.bots.playing import outcomes, write_bot
from tests.playing import match
from wcsim.bots.catalogue import find_bot, line_up
from wcsim.bots.profiles import profile_text
from wcsim.engine.rules.debt import most_cash
from wcsim.engine.state.choices import Action, Deck, Mechanic, Reward, Topic
from wcsim.errors import InputError
from wcsim.native.primitives import call_address
from wcsim.odds.combat import war_table
from wcsim.runner.match import Match
from wcsim.runner.simulator import Simulator

BOARDS = pytest.mark.parametrize("seed", range(5))


@pytest.fixture
def profile(tmp_path):
    def save(habits="", head='based_on = "family"'):
        (tmp_path / "ours.toml").write_text(f"{head}\n[habits]\n{habits}", "utf-8")
        return str(tmp_path / "ours.toml")

    return save


def tally_of(scenario, bots, games=200):
    simulator = Simulator(Match(scenario=scenario, bots=line_up(bots, 4)))
    simulator.play(range(1, games + 1))
    return simulator.tally


class Asking:
    """Puts questions to the first player of a new game."""

    def __init__(self, scenario, bots="family"):
        self.simulator = Simulator(Match(scenario=scenario, bots=line_up(bots, 4)))
        self.game = next(self.simulator.turns(1))
        self.table, self.player = self.game.table, self.game.table.players[0]
        self.city = next(field for field in self.table.board if field.slots)

    def answers(self, topic, options, times=1):
        question, mind = self.table.question, self.game.minds[0]
        question.topic, question.field, question.is_range = topic, self.city.position, False
        question.count, question.options[: len(options)] = len(options), options
        return Counter(call_address(mind.address, self.table, mind) for _ in range(times))


@BOARDS
@pytest.mark.parametrize(("habits", "share"), [("", 0.9), ("buys = 0.4", 0.4)])
def test_it_buys_its_share_of_the_offers(profile, habits, share, seed):
    fields = tally_of(random_board(seed), profile(habits)).fields
    offers, bought = sum(each.offers for each in fields), sum(each.purchases for each in fields)
    assert bought / offers == pytest.approx(share, abs=4 * (share * (1 - share) / offers) ** 0.5)


@BOARDS
def test_it_takes_the_cash_exactly_when_short(seed):
    asking = Asking(scenario := random_board(seed))
    asking.player.cash = (scenario.start.cash - 1) // 2
    assert set(asking.answers(Topic.BONUS, list(Reward), 100)) == {Reward.CASH}
    asking.player.cash += 1
    assert set(asking.answers(Topic.BONUS, list(Reward), 100)) == set(Reward) - {Reward.CASH}


@BOARDS
def test_it_fights_when_the_odds_look_good_or_the_fee_would_put_it_out(seed):
    asking = Asking(scenario := random_board(seed))
    chances = war_table(scenario.rules, 2).capture[scenario.rules.attacks]
    asking.city.corpz, fought = 2, set()
    for army in range(1, len(chances)):
        asking.player.army = army
        (fights,) = asking.answers(Topic.WAR, [0, 1], 20)
        assert fights == (chances[army][2] >= 0.6)
        fought.add(fights)
    assert fought == {0, 1}
    asking.player.army = 1
    asking.city.fee = most_cash(asking.table, 0) + 1
    assert set(asking.answers(Topic.WAR, [0, 1], 20)) == {1}


@BOARDS
def test_it_builds_on_its_share_of_the_visits(seed):
    given = Asking(random_board(seed)).answers(
        Topic.CITY_ACTION, [Action.NOTHING, Action.ADD], 2000
    )
    assert given[Action.ADD] / 2000 == pytest.approx(0.7, abs=0.04)


def test_a_slip_is_a_random_answer(profile):
    """Nobody spends a wild card for nothing, but half of the random answers do."""
    given = Asking(gentle_board(), profile("slips = 0.4")).answers(Topic.USE_WILD, [0, 1], 2000)
    assert given[1] / 2000 == pytest.approx(0.2, abs=0.04)


def test_forgotten_cards_are_never_played(profile):
    def played(bots):
        uses = tally_of(random_board(0), bots).uses[0]
        return [uses[Mechanic.LEADER_CARDS + deck] for deck in Deck]

    assert played(profile("remembers_cards = 0")) == [0, 0]
    assert all(played("family"))


def test_few_cities_stay_unbought():
    table = match(bots="family", seed=7)
    assert sum(never_owned(table, 300)) < 0.15
    assert sum(never_owned(table.but(scenario=gentle_board()), 100)) < 0.05


def test_the_list_of_bots_gives_each_habit_in_words_and_as_assumed():
    habits = wcsim.list_bots()["habits"].set_index("habit")
    assert habits.loc["buys", "meaning"] == "Buys 90% of the offers that it can afford"
    assert len(habits) == 6 and set(habits["source"]) == {"assumed"}


def test_a_profile_changes_one_habit_and_reads_back(profile, tmp_path):
    bot = find_bot(profile("buys = 0.5"))
    assert dict(bot.habits) == dict(find_bot("family").habits) | {"buys": 0.5}
    assert bot.habits.in_words("buys") == "Buys 50% of the offers that it can afford"
    (tmp_path / "again.toml").write_text(profile_text(bot), "utf-8")
    assert find_bot(str(tmp_path / "again.toml")).plays_like(bot)


@pytest.mark.parametrize(
    ("head", "habits", "key", "cause"),
    [
        ('based_on = "family"', "buys = 90", "habits.buys", "from 0 to 1, not 90"),
        ('based_on = "family"', "buys = 90%", "habits.buys", "like 0.25"),
        ('based_on = "family"', "buy = 1", "habits.buy", "did you mean 'buys'?"),
        ('based_on = "family"', "reserve = 1", "habits.reserve", "under [weights]"),
        ('based_on = "family"\nbuys = 1', "", "buys", "under [habits]"),
        ('based_on = "trader"', "buys = 1", "habits", 'based_on = "family"'),
        ("", "buys = 1", "habits", 'based_on = "family"'),
    ],
)
def test_an_error_names_the_habit_and_the_cause(profile, head, habits, key, cause):
    with pytest.raises(InputError) as caught:
        find_bot(path := profile(habits, head))
    (problem,) = caught.value.problems
    assert problem.place == f"{path}, {key}" and cause in problem.cause


def test_a_plugin_may_leave_its_questions_to_family(tmp_path):
    path = write_bot(tmp_path, "return None", "homely = based_on('family')(plain)")
    assert outcomes(f"{path}:homely") == outcomes("family") != outcomes("balanced")
