"""Exact probabilities. Independent of the engine, so each checks the other."""
