"""The sheet that teaches the game: its front and back, and what a game supplies for them."""
