"""Versions side by side: two of them, a range of values, every setting, or many files."""
