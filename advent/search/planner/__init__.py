"""The search for treasure hunts: it discovers what the puzzles need, orders the tasks, and plays them."""
