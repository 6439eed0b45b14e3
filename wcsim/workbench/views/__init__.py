"""The state as the page shows it. Its words are under `[workbench]` in the catalogues."""
