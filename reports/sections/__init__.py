"""Turns the evidence into the sections that every game's report has."""
