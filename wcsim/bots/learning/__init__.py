"""`learned`: the heuristic, corrected by small networks that learn one scenario by self-play.

All but `stored` is compiled like the engine. `runner.learning` runs the self-play.
"""
