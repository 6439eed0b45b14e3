"""Questions that one run answers."""
