"""What the data means: exits, routes, checks and comparisons."""
