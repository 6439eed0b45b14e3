"""`portfolio --play-on`: the position that is laid out, what is drawn by lot, what is refused."""

from threading import Event

import numpy as np
import pytest

import wcsim
from tests import positions
from tests.boards import random_board
from tests.engine.house_rules import HOUSE_SETTINGS, OWN_RULES
from tests.engine.invariants import check_pieces, check_totals
from wcsim.analysis.position_file import read_position
from wcsim.bots.catalogue import line_up
from wcsim.message import Alarm
from wcsim.runner.match import Match
from wcsim.runner.runner import Runner
from wcsim.runner.simulator import Simulator
from wcsim.runner.workers.pool import Pool
from wcsim.scenario.files.load import load_scenario
from wcsim.scenario.model.words import WILD
from wcsim.scenario.overrides.apply import apply_overrides
from wcsim.studies.play_on.chances import play_on
from wcsim.studies.play_on.checks import check_position
from wcsim.studies.play_on.completing import complete

STANDARD = load_scenario()
# A file gives the end of a timed change only to the round, so those are tested by themselves.
LASTING = [x for x in OWN_RULES if " for " not in x]
HOUSE = apply_overrides(STANDARD, [*HOUSE_SETTINGS, *LASTING, "house.end_after_out=3"])
BOARDS = {"standard": (STANDARD, 4), "random": (random_board(5), 3), "house rules": (HOUSE, 5)}
TWO = "Anna,cash,900\nAnna,Cairo,2\nBen,cash,500\n"


@pytest.fixture
def read(tmp_path):
    def reading(rows, scenario=STANDARD):
        rows = [line.split(",") for line in rows.splitlines()] if isinstance(rows, str) else rows
        table = read_position(positions.save(rows, tmp_path / "t.csv"), scenario, lambda _: None)
        check_position(table, scenario.for_players(table.seats))
        return table

    return reading


def match_for(table, scenario, bots="balanced"):
    match = Match(scenario=scenario, bots=line_up(bots, table.seats))
    return match.but(position=complete(table, match.played))


def played_on(table, scenario, games):
    with Pool(1) as pool:
        return play_on(Runner(pool), match_for(table, scenario), table, games)


@pytest.mark.parametrize("board", BOARDS)
def test_with_the_same_dice_a_written_position_ends_exactly_as_its_game(read, board):
    scenario, players = BOARDS[board]
    seen = []
    for number, turns in enumerate((1, 17, 50, 75, 90, 103, 160), start=1):
        if (own := positions.paused(scenario, players, number, turns)) is None:
            continue
        old, seats = own.game, positions.seats_left(own.game)
        laid = Simulator(match_for(read(positions.all_rows(old, scenario), scenario), scenario))
        new = next(laid.turns(1))
        check_pieces(new), check_totals(new)
        shared = "combat_dice influence_dice lots shuffling piles news_top news_order"
        for name in shared.split():
            setattr(new, name, getattr(old, name))
        for seat, was in enumerate(seats):
            new.move_dice[seat], new.border_dice[seat] = old.move_dice[was], old.border_dice[was]
            new.minds[seat].stream = old.minds[was].stream
        before = old.outcome.turns
        positions.finish(own), positions.finish(laid)
        assert new.outcome.portfolio[: len(seats)] == [old.outcome.portfolio[x] for x in seats]
        assert (new.outcome.turns, new.table.round) == (old.outcome.turns - before, old.table.round)
        seen.append(len(seats))
    assert len(seen) >= 4 and min(seen) < players


@pytest.mark.parametrize("board", BOARDS)
def test_the_chances_and_the_time_left_are_those_of_the_games_own_rollouts(read, board):
    scenario, players = BOARDS[board]
    own = positions.paused(scenario, players, 2, 70)
    result = played_on(read(positions.all_rows(own.game, scenario), scenario), scenario, 1000)
    wins, turns = positions.own_rollouts(own, 400)
    chances = result["chances"]["win_rate"].to_numpy()
    assert np.abs(positions.errors_apart(chances, 1000, wins)).max() < 3
    # Equal chances for all would not pass.
    assert np.abs(positions.errors_apart(chances * 0 + chances.mean(), 1000, wins)).max() > 4
    minutes = result["time_left"].set_index("metric").loc["median_minutes", "value"]
    assert np.mean(turns / 2 < minutes - 0.5) < 0.59 and np.mean(turns / 2 < minutes + 0.5) > 0.41


def test_what_is_left_out_is_drawn_anew_for_each_game_and_the_rest_is_kept(read):
    table = read(TWO + "Anna,position,Paris\nAnna,leader,2\nAnna,leader hand,wild\nBen,stoxx,3")
    simulator, seen = Simulator(match_for(table, STANDARD)), []
    for number in range(1, 301):
        game = next(simulator.turns(number))
        (anna, ben), hand = game.table.players[:2], game.minds[0].hand[0]
        assert (anna.position, anna.cards[0], ben.stoxx_count) == (32, 2, 3) and hand[WILD] > 0
        seen.append((ben.position, game.table.mover, game.table.round, ben.cards[1], ben.stoxx[5]))
    check_pieces(game)
    fields, movers, rounds, cards, chem = map(set, zip(*seen, strict=True))
    assert fields == set(range(40)) - {30} and rounds == set(range(8, 51))
    assert movers == cards == {0, 1} and {0, 1, 2} <= chem
    said = played_on(table, STANDARD, 1)["left_out"].query("how == 'by lot'").set_index("item")
    assert said["what"]["position"] == "the Leader’s field (Ben)"
    assert list(said.index) == [
        *("position", "leader", "leader hand", "general", "stoxx by type", "group", "turn"),
        *("round", ""),
    ]


def test_the_setup_is_over_and_fees_are_as_they_have_become(read):
    rules = ["house_rules.add=setup | everyone +1000b", "house.dealt_cities=2"]
    rules += ["house.fee_growth_percent=50", "house_rules.add=conquers | fees +10%"]
    scenario = apply_overrides(STANDARD, rules)
    rows = (
        ",round,31\nBen,turn\nBen,crisis,2\nAnna,crisis,2\n,fees,fees of Africa +100% for 1 round"
    )
    turns = Simulator(match_for(read(TWO + rows, scenario), scenario)).turns(1)
    table = next(turns).table
    # Cairo's 300 has risen by half in rounds 20 and 30.
    assert [next(turns).table.board[2].fee for _ in range(3)] == [1200, 1200, 600]
    assert [player.cash for player in table.players[:2]] == [900, 500] and table.for_sale == 30


def test_a_time_limit_counts_the_minutes_played(read):
    scenario = apply_overrides(STANDARD, ["house.time_limit_minutes=90", "events.crisis_turns=0"])
    rich = "Anna,cash,90000\nBen,cash,50000\nAnna,turn\n"
    result = played_on(read(rich + ",minutes,80", scenario), scenario, 40)
    assert list(result["time_left"]["value"]) == [10, 10, 10, 1]
    assert not any(isinstance(note, Alarm) for note in result.notes)
    alarm = played_on(read(rich, scenario), scenario, 1).notes[0]
    assert isinstance(alarm, Alarm) and "leaves out: minutes" in alarm


def test_unfinished_games_count_and_leave_the_time_open(read):
    table = read("Anna,cash,90000\nBen,cash,50000\n,round,291")
    result = played_on(table, STANDARD, 40)
    assert list(result["chances"]["win_rate"]) == [1, 0] and "40 of 40 games" in result.notes[0]
    rounds = result["time_left"].set_index("metric").loc["median_rounds"]
    assert np.isnan(rounds["value"]) and rounds["value_low"] == 10


@pytest.mark.parametrize(
    ("rows", "setting", "message"),
    [
        ("Anna,position,40", "", "t.csv, row 5, column C (amount): the board has the fields 0 to"),
        ("Anna,position,News", "", "fits the fields 3, 17 and 33"),
        ("Anna,position,Krise", "", "no Leader stays on this field"),
        ("Anna,crisis,1\nAnna,position,4", "", "row 6, column C (amount): a Leader in crisis"),
        ("Anna,crisis,3", "", "2 turns at most"),
        ("Anna,turn,x\n,turn,Ben", "", "it is Anna's turn already"),
        ("Ana,turn", "", "Ana has no row for cash"),
        ("Anna,oil,4\nBen,oil,3", "", "row 6, column C (amount): the players hold 7 oil"),
        ("Anna,oil,4\nBen,stoxx,33", "", "37 Stoxx, but the game has 36"),
        ("Anna,leader,20\nBen,leader,11", "", "31 Leader cards, but the game has 30"),
        ("Anna,general hand,2", "", "1 of the General card '2', but the game has 0"),
        ("Anna,leader,1\nAnna,leader hand,3 4", "", "has 2 cards, not 1"),
        ("Anna,leader,3", "house.hand_limit=2", "more than house.hand_limit=2"),
        ("Ben,city values,500", "", "a sum cannot be played on"),
        (",round,41", "rules.victory=portfolio", "ends after round 40"),
        (",round,301", "", "raise rules.round_cap"),
        (",round,3\n,Runde,4", "", "already listed in row 5"),
        (",players,3", "house.end_after_out=1", "with 1 out, the game is over"),
        (",players,2\nCem,cash,0", "", "2 began, but 3 players are listed"),
        (",jackpot,100", "", "only with house.jackpot=yes"),
        (",fees,all fees +10%", "", "no card, field or rule of standard changes fees"),
        (",fees,Cairo +10b", "", "needs a change of fees"),
        (
            "Anna,Lagos,0\nAnna,Johannesburg,0",
            "rules.victory=block_party block_party.small_table_blocks=1 "
            "block_party.small_table_cash=900",
            "and so has won",
        ),
    ],
)
def test_an_impossible_position_is_refused(read, rows, setting, message):
    with pytest.raises(wcsim.InputError) as caught:
        read(TWO + rows, apply_overrides(STANDARD, setting.split()) if setting else STANDARD)
    assert message in str(caught.value)


def test_a_property_keeps_a_name_that_is_also_an_item(read):
    board = [dict(x) | ({"name": "Jackpot"} if x.position == 1 else {}) for x in STANDARD.board]
    table = read(TWO + "Ben,Jackpot,2", type(STANDARD)(**dict(STANDARD) | {"board": board}))
    assert [x.corpz for x in table.players[1].holdings] == [2]


def test_the_function_keeps_each_bot_with_its_player_and_takes_the_usual_options(tmp_path):
    rows = [(name, *x) for name in ("Anna", "Ben") for x in (("cash", 1700), ("army", 15))]
    file = positions.save([("Ben", "turn"), *rows, ("", "players", 4)], tmp_path / "t.csv")
    standard, seen, cancel = wcsim.load(), [], Event()
    options = {"play_on": True, "games": 100, "bots": "random,balanced", "jobs": 1}
    result = wcsim.portfolio(file, standard, **options, progress=lambda *x: seen.append(x))
    chances = result["chances"].set_index("player")
    assert chances.loc["Ben", "win_rate_low"] > 0.8 and chances["win_rate"].sum() == 1
    assert seen[-1] == (100, 100)
    assert list(wcsim.portfolio(file, standard)) == ["portfolio", "items"]
    cancel.set()
    with pytest.raises(wcsim.Cancelled):
        wcsim.portfolio(file, standard, **options, cancel=cancel)
    with pytest.raises(wcsim.InputError, match="games: has no effect without play_on"):
        wcsim.portfolio(file, standard, games=5)
