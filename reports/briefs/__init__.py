"""Each game in a player's words, as `BRIEF` in a module that bears its name."""
