"""One game at a time: stepping through it, its record, and its review."""
