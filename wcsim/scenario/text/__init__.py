"""Names, values and News cards as people type them, in a file or an override."""
