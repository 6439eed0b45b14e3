"""A designer's edits: changes to things that keep their identity while the file changes."""
