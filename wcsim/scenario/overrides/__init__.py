"""Changing a scenario by key, as the option `set` does. Start at `apply`."""
