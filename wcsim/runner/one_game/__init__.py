"""Single games: played again and watched, noted one by one, or played on from a position."""
