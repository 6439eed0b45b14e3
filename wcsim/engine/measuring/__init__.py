"""What is noted while a game is played, and price trials. None of it is a rule of the game."""
