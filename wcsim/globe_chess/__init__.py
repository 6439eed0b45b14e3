"""Globe chess, the rulebook's side game. It shares no rule with the main engine."""
