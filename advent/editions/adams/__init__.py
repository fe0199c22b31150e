"""Scott Adams databases, whose puzzles are in the data: reading, playing, compiling and decompiling them."""
