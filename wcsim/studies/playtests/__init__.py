"""Real games against simulated ones: whether the model fits, and what the games calibrate."""
