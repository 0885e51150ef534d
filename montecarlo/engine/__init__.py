"""Plays games: the one loop, strategies and line-ups, tallies, rollouts, and running chunks on threads or a cluster."""
