"""Batches of games: seeds, threads, progress and saved runs."""
