"""What to try: house rules and the designer's own ideas, ranked against the brief."""
