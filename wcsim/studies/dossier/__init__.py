"""All that a report rests on: the runs, and the faults found in them, as data without wording."""
