"""What unfinished games leave open. docs/reference/metrics.md gives these rules in words."""

from wcsim.analysis.measure import Measure

# Up to this share of unfinished games, a figure keeps its value.
FEW_UNFINISHED = 0.05


def growing(measured: Measure, unfinished: float, further: float) -> Measure:
    """For a mean that grows while a game goes on.

    `further` is what it would gain if the unfinished games took as long again.
    """
    return measured.as_bound() if unfinished > FEW_UNFINISHED else measured.widened(0, further)


def by_winner(measured: Measure, unfinished: float) -> Measure:
    """For a share that rests on who wins. In a few games, the highest portfolio can stand in."""
    doubt = max(unfinished - FEW_UNFINISHED, 0)
    return measured.widened(doubt, doubt, 1) if doubt else measured
