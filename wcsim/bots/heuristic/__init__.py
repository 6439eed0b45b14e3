"""The one heuristic behind every style. It prices each legal answer in b and takes the best.

Compiled like the engine, so the same plain Python applies. It sees the public table and its own
hand, and derives every price from the scenario's numbers and its weights.
"""
