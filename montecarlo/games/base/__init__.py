"""What every game is built from, and the interface that it fills in."""
