"""Text files, TOML, CSV and workbooks as people save them. Nothing here knows the game."""
