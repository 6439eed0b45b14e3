"""Self-play for the `learned` bot: one course of it, and which bot needs which."""
