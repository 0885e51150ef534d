"""Porrazo guesses as both fishing games do."""

from ..fishing.guess import guess as guess
