"""Positions from simulated games, as a table would write them down. For tests and benchmarks."""

import csv
import ctypes
import random

import numpy as np

from wcsim.bots.catalogue import line_up
from wcsim.engine.rules.fees import MOMENTS
from wcsim.engine.setup import ENGINE
from wcsim.engine.state.dice import seed_streams
from wcsim.engine.state.table import ON_SEAT, ON_TABLE
from wcsim.engine.state.tally import WHOLE_WIN
from wcsim.runner.match import Match
from wcsim.runner.simulator import Simulator
from wcsim.scenario.model.words import Kind, Stoxx
from wcsim.scenario.overrides.keys import face_word


def paused(scenario, players, number, turns, bots="balanced"):
    """The simulator of that game after so many turns, or None if it is over by then."""
    simulator = Simulator(Match(scenario=scenario, bots=line_up(bots, players)))
    for played, game in enumerate(simulator.turns(number)):
        if played == turns and not game.over:
            return simulator
    return None


def seats_left(game):
    return [seat for seat in range(game.table.seats) if game.table.players[seat].alive]


def score_rows(game):
    """What a portfolio needs."""
    table = game.table
    for seat in seats_left(game):
        player, name = table.players[seat], f"P{seat}"
        yield from ((name, "cash", player.cash), (name, "army", player.army))
        yield from ((name, each.word, player.stoxx[each]) for each in Stoxx)
        for position in player.properties[: player.property_count]:
            field = table.board[position]
            corpz = field.corpz if field.kind == Kind.CITY else ""
            yield name, f"field {position}", corpz, "" if field.active else "yes"


def all_rows(game, scenario):
    table = game.table
    yield from score_rows(game)
    yield from (("", "round", table.round), ("", "players", table.seats))
    yield from ((f"P{table.mover}", "turn"), ("", "jackpot", table.pot))
    yield "", "minutes", f"{game.outcome.turns * table.analysis.seconds_per_turn / 60:.2f}"
    yield "", "fees", "none"
    for on, whose in (
        (ON_TABLE, "all fees"),
        *((x.position, f'fees of property "{x.name}"') for x in scenario.properties),
    ):
        yield from _fee_rows(table, "", on, whose)
    for seat in seats_left(game):
        player, name = table.players[seat], f"P{seat}"
        yield from ((name, "position", player.position), (name, "crisis", player.turns_to_miss))
        yield from ((name, "loan", player.has_loan), (name, "buying round", player.buying))
        yield from ((name, "cruised", player.just_cruised), (name, "group", "AB"[player.group]))
        yield from _fee_rows(table, name, ON_SEAT + seat, "fees of player")
        for pile, hand in zip(("leader", "general"), game.minds[seat].hand, strict=True):
            cards = [face_word(pile, face) for face, count in enumerate(hand) for _ in range(count)]
            yield name, f"{pile} hand", " ".join(cards)


def _fee_rows(table, name, on, whose):
    change = table.fee_changes[on]
    for done in range(0, abs(change.lasting), 100):
        part = min(abs(change.lasting) - done, 100)
        yield name, "fees", f"{whose} {'+' if change.lasting > 0 else '-'}{part}%"
    # A table counts whole rounds.
    if change.timed and (rounds := round((change.until - table.moment) / MOMENTS)) > 0:
        yield name, "fees", f"{whose} {change.timed:+}% for {rounds} rounds"


def save(rows, path):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([("player", "item", "amount", "bankrupt"), *rows])
    return path


def finish(simulator):
    next_turn, game = ENGINE.function("next_turn", simulator.match.mode), simulator.game
    while not game.over:
        next_turn(simulator.room)


def own_rollouts(simulator, count, seed=0):
    """The paused game itself, with new dice and shuffled piles. No position is laid out.

    Gives the win shares by game and player still in, and the turns that each game had left.
    """
    game, lots = simulator.game, random.Random(seed)
    kept, seats, before = bytes(game), seats_left(game), game.outcome.turns
    wins, turns = [], []
    for _ in range(count):
        seed_streams(game, lots.getrandbits(60))
        news = game.table.reference.news_count
        game.news_order[:news] = lots.sample(game.news_order[:news], news)
        for pile in game.piles:
            cards = (pile.cards[:] * 2)[pile.top : pile.top + pile.count]
            pile.top, pile.cards[: pile.count] = 0, lots.sample(cards, pile.count)
        finish(simulator)
        wins.append([game.outcome.win_share[seat] / WHOLE_WIN for seat in seats])
        turns.append(game.outcome.turns - before)
        ctypes.memmove(ctypes.addressof(game), kept, len(kept))
    return np.array(wins), np.array(turns)


def errors_apart(chances, games, wins):
    """Each chance's distance from that of the rollouts, in standard errors."""
    pooled = (chances * games + wins.sum(axis=0)) / (games + len(wins))
    error = np.sqrt(pooled * (1 - pooled) * (1 / games + 1 / len(wins)))
    return (chances - wins.mean(axis=0)) / np.maximum(error, 1e-9)
