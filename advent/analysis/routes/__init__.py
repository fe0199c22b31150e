"""Routes: the commands that lead from one room to another, and what they require."""
