"""All that a report rests on: the runs, and the flaws found in them, as data without wording."""
