"""Searching for the numbers that meet a scenario's targets."""
