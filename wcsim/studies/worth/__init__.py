"""What a property or a mechanic is worth, by forcing or forbidding a choice at random."""
