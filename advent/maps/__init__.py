"""Map layout and output."""
