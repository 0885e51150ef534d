"""Plain Python that knows no game: errors, text, files and the version."""
