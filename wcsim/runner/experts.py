"""In a measurement, `learned` is several bots that learned apart: the experts.

Each plays its own blocks of the games, and an interval comes from the spread between them. They
practise for different lengths, so the spread also shows whatever still moves with more practice.
Those that practised longest play most. `python -m benchmarks.verdicts` checks the outcome.
"""

# Game i belongs to block i mod BLOCKS. A prime, so that every block sees every seating.
BLOCKS = 61

# Each expert's part of a full course, and its blocks.
PRACTICE = (1, 1, 0.7, 0.45, 0.4)
_BLOCKS_EACH = (17, 17, 13, 8, 6)

# They take turns, so that even a few games have all of them.
_TURNS = sorted((n / count, x) for x, count in enumerate(_BLOCKS_EACH) for n in range(count))
EXPERT_OF_BLOCK = tuple(_TURNS[(block - 1) % BLOCKS][1] for block in range(BLOCKS))


def expert_of(game: int) -> int:
    return EXPERT_OF_BLOCK[game % BLOCKS]
