"""What every game and command stands on: compiling, bit sets, random streams, files and errors."""
