"""What each built-in game adds to its report, as `PAGES` in a module that bears its name; and any other game's."""
