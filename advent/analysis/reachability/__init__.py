"""An over-approximation of play: whatever it excludes, no game can reach. What it includes may still be impossible."""
