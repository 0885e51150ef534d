"""Each game's own sections, in a module that bears its name."""
