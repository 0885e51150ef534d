"""The page in the browser, and the drills file: a front on the same code as the terminal."""
