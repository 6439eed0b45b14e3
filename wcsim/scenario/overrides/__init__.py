"""Changing a scenario by key, as `--set` does. Start at `apply`."""
