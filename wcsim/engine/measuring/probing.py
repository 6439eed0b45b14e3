"""A probe's part at the start of a game, after each turn, and at the end."""

from wcsim.engine.measuring.habits import score_decision
from wcsim.engine.measuring.ledger import book_garrisons
from wcsim.engine.measuring.lots import score_lots
from wcsim.engine.measuring.phases import count_phase, follow_phases
from wcsim.engine.state.choices import NONE
from wcsim.engine.state.game import Game
from wcsim.engine.state.probes import Phase, Probe
from wcsim.native.primitives import clear_record, scramble, seldom


@seldom
def start_probe(game: Game) -> None:
    """Its lots have a stream of their own, so the game's dice stay as they are."""
    probing = game.probing
    probing.stream.counter = scramble(game.shuffling.counter // 2)
    probing.subject, probing.phase = NONE, Phase.OPENING
    clear_record(probing.garrisons)
    if game.probe == Probe.WATCH:
        count_phase(game, -1)


@seldom
def follow_probe(game: Game) -> None:
    if game.probe == Probe.WATCH:
        follow_phases(game)
    elif game.probe == Probe.LEDGER:
        book_garrisons(game)
    score_decision(game)


@seldom
def end_probe(game: Game) -> None:
    if game.probe == Probe.WATCH:
        count_phase(game, 1)
    score_lots(game)
