"""The games, a folder each. A game's package holds its public names: ranks, suits and moves."""
