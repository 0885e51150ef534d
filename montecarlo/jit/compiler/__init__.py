"""Compiles a user's strategy, with its helpers, so that it means what it means in Python."""
