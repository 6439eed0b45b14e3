"""The players: heuristics, profiles and plug-ins."""
