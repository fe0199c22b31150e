"""The puzzles of the 350, a file each. Later editions reuse them."""
