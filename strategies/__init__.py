"""The built-in strategies, a module a game, written as a user would write them."""
