"""What the front ends share: history, shorthand, casing and save files."""
