"""Plays games: the loop, stepping, tallies, and running chunks on threads or a cluster."""
