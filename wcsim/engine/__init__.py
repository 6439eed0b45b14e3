"""The rules, a file per rulebook topic."""
