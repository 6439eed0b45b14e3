"""Reading a scenario from its files, and writing it. Start at `load` or `write`."""
