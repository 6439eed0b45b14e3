"""Runs on disk: checkpoints, saved runs, and a row for each game."""
