"""`learned` teaches itself the game in front of it, the same way every time."""

import threading

import numpy as np
import pytest

import wcsim
from tests.boards import gentle_board, random_board
from tests.playing import full_course, match, row
from wcsim.analysis.outcomes import bot_win_rate
from wcsim.bots.catalogue import find_bot
from wcsim.bots.learning.chances import falling_odds
from wcsim.bots.learning.network import LEARNED_TOPICS, Learner
from wcsim.bots.learning.stored import decoded, encoded
from wcsim.bots.spec import LEARNED
from wcsim.engine.state.choices import NO, Topic
from wcsim.engine.state.events import Event
from wcsim.engine.state.tally import WHOLE_WIN, Ending
from wcsim.native.primitives import clear_record
from wcsim.native.records import address_of, as_record, record_at
from wcsim.native.unit import Mode
from wcsim.runner.experts import PRACTICE
from wcsim.runner.learning import teacher
from wcsim.runner.learning.course import Course, take_courses
from wcsim.runner.runner import Runner
from wcsim.runner.simulator import Simulator
from wcsim.runner.workers.pool import Pool


def learn(table, steps, jobs=2, seed=1):
    return take_courses([Course(full_course(table, seed).match, steps)], jobs, lambda: None)[0]


def seated(table, learned, name="learned", seats=1):
    bot = find_bot(name).model_copy(update={"learned": learned})
    return table.but(bots=(bot,) * seats + table.bots[seats:])


@pytest.fixture(scope="module")
def standard():
    """After half of the usual practice."""
    return learn(match(), teacher.USUAL_STEPS // 2)


@pytest.fixture
def courses(monkeypatch, tmp_path):
    """Those taken in this test, which starts with no learned bot in the cache."""
    taken, real = [], teacher.take_courses
    # Loads the machine code, so that the empty cache does not compile it again.
    learn(match(), 1)
    Simulator(Runner().teacher.taught(match(bots="learned")))
    monkeypatch.setenv("WCSIM_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(teacher, "take_courses", lambda *x: taken.extend(x[0]) or real(*x))
    return taken


def test_it_beats_balanced(standard):
    assert bot_win_rate(Runner().play(seated(match(), standard), 3000), [0]).low > 0.35


@pytest.mark.slow
def test_it_beats_balanced_on_another_economy():
    table = match(players=3).but(scenario=gentle_board())
    run = Runner().play(seated(table, learn(table, teacher.USUAL_STEPS // 4)), 600)
    assert bot_win_rate(run, [0]).low > 0.4


def test_lookahead_is_stronger_than_balanced(standard):
    table = seated(match(), standard, "lookahead")
    hasty = table.bots[0].model_copy(update={"rollouts": 16})
    run = Runner().play(table.but(bots=(hasty, *table.bots[1:])), 400)
    assert bot_win_rate(run, [0]).low > 0.27


def test_its_win_chances_come_true(standard):
    simulator, said, won = Simulator(seated(match(), standard, seats=4)), [], []
    for number in range(1, 601):
        turns = enumerate(simulator.turns(number))
        seen = [simulator.win_chances() for turn, game in turns if turn % 40 == 0 and not game.over]
        assert np.sum(seen, axis=1) == pytest.approx(1)
        said += seen
        won += [np.array(simulator.game.outcome.win_share[:4]) / WHOLE_WIN] * len(seen)
    said, won = np.array(said), np.array(won)
    for low, high in (0, 0.1), (0.1, 0.4), (0.4, 0.7), (0.7, 1):
        inside = (low < said) & (said <= high)
        assert inside.sum() > 300
        assert won[inside].mean() == pytest.approx(said[inside].mean(), abs=0.06)


def test_decided_share_is_what_follows_the_winners_lasting_certainty(standard):
    table = seated(match(), standard, seats=4)
    simulator, shares = Simulator(table), []
    judge = record_at(Learner, address_of(simulator.game.judge))
    # Two games in seven are judged.
    simulator.play(range(3, 8))
    for number in (each for each in range(1, 141) if each % 7 in (1, 2)):
        since, before = {}, 1
        for game in simulator.turns(number):
            # The chances are noted as a round ends, before the next one is counted.
            if game.table.round > before and (before < 20 or before % 2 == 0):
                noted = judge.notes.position.chances[:4]
                certain = [seat for seat, chance in enumerate(noted) if chance >= 0.9]
                since = {seat: since.get(seat, game.outcome.turns) for seat in certain}
            before = game.table.round
        winner = int(np.argmax(game.outcome.win_share[:4]))
        # A game that the round cap cut off has no winner yet.
        since = {} if game.outcome.ending == Ending.UNFINISHED else since
        shares.append(1 - since.get(winner, game.outcome.turns) / game.outcome.turns)
    tally = simulator.tally
    assert tally.judged_games == 40 and 0.02 < np.mean(shares) < 0.5
    assert tally.decided / 2**24 == pytest.approx(sum(shares), abs=1e-4)


def test_any_number_of_jobs_learns_the_same_bot_and_another_seed_another():
    one, three = (learn(match(), 40, jobs) for jobs in (1, 3))
    assert one == three
    assert one.arrays != learn(match(), 40, seed=2).arrays


def test_interpreted_it_plays_the_same_games(standard):
    table = seated(match(), standard, seats=3)
    compiled, interpreted = (
        Simulator(table.but(mode=x)) for x in (Mode.COMPILED, Mode.INTERPRETED)
    )
    assert compiled.play(range(1, 3)).tobytes() == interpreted.play(range(1, 3)).tobytes()
    assert compiled.win_chances() == interpreted.win_chances()


@pytest.mark.parametrize(
    "table",
    [
        match(scenario="advanced", players=6),
        match(scenario="block-party", players=2),
        match("rules.portfolio_rounds=1", scenario="portfolio"),
        match("start.cash=0", "start.corpz=0", "bonus.cash=0", "piles.leader.all=0"),
        match("start.cash=1000000", "rules.move_die=30", "rules.actions_per_turn=200"),
        *(match(players=5).but(scenario=random_board(seed)) for seed in (1, 2, 3)),
    ],
)
def test_it_learns_any_board_within_its_bounds(table):
    table = table.but(mode=Mode.CHECKED)
    learned = learn(table, 20)
    assert np.abs(as_record(decoded(learned).weights)["scorer"]["bias"]).max() > 0
    assert Runner().play(seated(table, learned, seats=table.players), 10).games == 10


def test_the_odds_fall_as_the_exponential_does():
    behind = np.linspace(0, 8, 30)
    assert [falling_odds(each) for each in behind] == pytest.approx(np.exp(-behind), rel=0.03)


def test_a_scenario_and_player_count_is_learned_once(courses):
    def play(**options):
        wcsim.simulate(bots="learned", games=5, **options)
        return len(courses) / len(PRACTICE)

    assert play() == play(seed=9, set={"analysis.seconds_per_turn": 45}) == 1
    assert (play(players=3), play(set={"start.cash": 900}), play()) == (2, 3, 3)


def test_a_bot_that_cannot_beat_the_heuristic_is_tried_again_and_then_refused(courses, monkeypatch):
    real = teacher.take_courses

    def never_buys(learned):
        network = decoded(learned)
        adviser = as_record(network.weights)["advisers"][LEARNED_TOPICS.index(Topic.BUY)]
        adviser["bias"], adviser["output"][1 + NO] = 50, 1
        clear_record(network.settled)
        return learned.model_copy(update={"arrays": encoded(network, learned.fields)})

    monkeypatch.setattr(teacher, "_CHECKED_FROM", 1)
    monkeypatch.setattr(teacher, "take_courses", lambda *x: list(map(never_buys, real(*x))))
    with pytest.raises(wcsim.WcsimError, match="in 3 attempts, no bot learned 'standard'"):
        wcsim.simulate(bots="learned", games=1)
    assert len({each.match.seed for each in courses}) == len(courses) > 2 * len(PRACTICE)


def test_a_damaged_cache_is_learned_again(courses, tmp_path):
    first = Runner().teacher.learn([full_course(match())])
    (file,) = (tmp_path / "cache").glob("learned-*")
    file.write_bytes(file.read_bytes()[:-9])
    assert Runner().teacher.learn([full_course(match())]) == first and len(courses) == 2


def test_both_sides_of_a_comparison_get_the_same_courses(courses):
    wcsim.compare(set={"start.cash": 900}, bots="learned", games=16)
    old, new = (
        [(x.match.seed, x.steps) for x in courses if x.match.scenario.start.cash == cash]
        for cash in (1700, 900)
    )
    assert old == new and len({seed for seed, _ in old}) == len(PRACTICE)


def test_courses_side_by_side_give_the_bots_that_each_gives_alone():
    both = [Course(full_course(match(), seed).match, steps) for seed, steps in ((1, 30), (2, 9))]
    alone = [take_courses([each], 1, lambda: None)[0] for each in both]
    assert take_courses(both, 3, lambda: None) == alone


def test_the_luck_of_learning_is_no_finding():
    """Two rules for the bank's price of a Stoxx that differ by 1b are the same game."""
    table = wcsim.compare(set={"stoxx.bank_charges": 81}, bots="learned", games=4000)["differences"]
    assert not {"better", "worse"} & set(table["verdict"])
    assert row(table, metric="decided_share")["difference"] != 0


def test_learning_shows_its_progress_and_can_be_cancelled(courses):
    cancel, seen = threading.Event(), []

    def progress(done, expected):
        seen.append((done, expected))
        if len(seen) == 5:
            cancel.set()

    with pytest.raises(wcsim.Cancelled):
        wcsim.simulate(bots="learned", games=5, progress=progress, cancel=cancel)
    assert len(seen) == 5 and seen == sorted(set(seen)) and seen[-1][0] < seen[-1][1]


def test_practice_is_not_among_a_results_games(courses):
    runner = Runner(Pool(1))
    runner.play(match(bots="learned"), 7)
    assert len(courses) == len(PRACTICE) and runner.games == 7


@pytest.mark.parametrize("text", ["0", "long", "nan", "1000"])
def test_a_bad_length_of_practice_is_refused(text, monkeypatch):
    monkeypatch.setenv("WCSIM_LEARNING", text)
    with pytest.raises(wcsim.InputError, match="WCSIM_LEARNING: must be a number"):
        full_course(match())


def test_cards_and_mechanics_are_judged_by_learned_unless_bots_are_named():
    for study in wcsim.prices, wcsim.mechanics:
        assert set(study(games=3).meta["bots"]) == {LEARNED.name}
        assert set(study(games=3, bots="balanced").meta["bots"]) == {"balanced"}


@pytest.mark.parametrize(("quarters", "paid"), [(0, 0), (8, 2)])
def test_its_adviser_decides_what_it_bids(standard, quarters, paid):
    network = decoded(standard)
    adviser = as_record(network.weights)["advisers"][LEARNED_TOPICS.index(Topic.BID)]
    adviser["bias"], adviser["output"][quarters] = 50, 1
    keen = standard.model_copy(update={"arrays": encoded(network, standard.fields)})
    table = match("house.auction=yes", "start.cash=100000", "rules.round_cap=5")
    simulator = Simulator(seated(table, keen, seats=4))
    log, board = simulator.keep_log(), table.scenario.board
    simulator.play(range(1, 2))
    bids = [x for x in log.entries[: log.count] if x.event == Event.BID]
    assert bids and all(x.first == paid * board[x.field].price for x in bids)
