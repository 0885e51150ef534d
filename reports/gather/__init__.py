"""Plays the games that a report rests on."""
