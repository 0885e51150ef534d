"""One protocol for whatever chooses moves, and its kinds."""
