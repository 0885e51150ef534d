"""Finds better play."""
