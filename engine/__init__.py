"""The rules of the game: commands go in, events come out. No files, clocks or screens."""
