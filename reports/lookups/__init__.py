"""Each game's look-up charts, as `look_ups` in a module that bears its name. The first goes on the sheet."""
