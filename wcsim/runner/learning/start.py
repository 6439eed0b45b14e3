"""A network that has learned nothing: it plays like the heuristic, and knows the board's scale."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from wcsim.bots.learning.network import ADVISERS, Network
from wcsim.bots.learning.practice import NOTED_TURNS
from wcsim.engine.state.choices import NONE
from wcsim.native.records import aligned, as_record
from wcsim.native.vectors import standardise
from wcsim.runner.learning.practising import PracticeTable
from wcsim.runner.match import Match

_STRETCHES, _FEWEST_STRETCHES = 120, 20
# Scaled by this, an input is too small to be bent, so it can be read back from the notes.
_TINY = 2.0**-60
_FEWEST_SEEN = 30
_BIAS = 0.3


def new_network(match: Match, steps: int) -> tuple[Network, NDArray[Any]]:
    """With the inputs about players that it has seen, as it will get them from now on.

    A course of very few `steps` gets a shorter look at the board too.
    """
    network = aligned(Network)
    seen = _measure_scales(match, network, min(max(steps, _FEWEST_STRETCHES), _STRETCHES))
    weights, chance = as_record(network.weights), np.random.PCG64(match.seed)
    scorer, advisers = weights["scorer"], weights["advisers"]
    for array, reach in (
        *((scorer["player"], 0.2), (scorer["output"], 0.1)),
        *((advisers["player"], 0.14), (advisers["field"], 0.2), (advisers["answer"], 0.35)),
    ):
        # Only the raw stream is the same in every version of NumPy.
        evenly = (chance.random_raw(array.size) >> 40) / 2**23 - 1
        array[...] = reach * evenly.reshape(array.shape)
    advisers["bias"] = _BIAS
    return network, seen


def _measure_scales(match: Match, network: Network, stretches: int) -> NDArray[Any]:
    scales, table = as_record(network.scales), PracticeTable(match, network)
    scales["player_factors"] = scales["field_factors"] = _TINY
    players, fields, asked = [], [], []
    for _ in range(stretches):
        table.practise(NOTED_TURNS)
        players.append(table.players_seen()[::5])
        notes = as_record(table.notes)
        decisions = notes["decisions"][: notes["decision_count"]]
        answers = notes["answers"][: notes["answer_count"]]
        by_answer = np.repeat(decisions["adviser"], decisions["count"])
        for rows, adviser in (decisions, decisions["adviser"]), (answers, by_answer):
            fields.append(rows["about_field"][rows["field"] != NONE])
            asked.append(adviser[rows["field"] != NONE])
    about_players, about_fields = (
        np.concatenate(x).astype(float) / _TINY for x in (players, fields)
    )
    centres, spreads = _moments(about_players)
    # A rare input has a small spread, and would loom too large whenever it is there.
    spreads = np.maximum(spreads, np.abs(about_players).max(axis=0) / 20)
    scales["player_centres"], scales["player_factors"] = centres, _inverse(spreads)
    everywhere, advisers = _moments(about_fields), np.concatenate(asked)
    for adviser in range(ADVISERS):
        seen = about_fields[advisers == adviser]
        centres, spreads = _moments(seen) if len(seen) >= _FEWEST_SEEN else everywhere
        scales["field_centres"][adviser] = centres
        scales["field_factors"][adviser] = _inverse(np.maximum(spreads, 0.3 * everywhere[1]))
    standardise(about_players, scales["player_centres"], scales["player_factors"])
    return np.asarray(about_players)


def _moments(rows: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """Each column's mean and standard deviation, summed in the same order on every system."""

    def means(values: NDArray[Any]) -> Any:
        return np.cumsum(values, axis=0)[-1:].sum(axis=0) / max(len(values), 1)

    centres = means(rows)
    return centres, np.sqrt(means(np.square(rows - centres)))


def _inverse(spreads: NDArray[Any]) -> Any:
    """An input that never changes is left out."""
    return (spreads > 1e-6) / np.maximum(spreads, 1e-6)
