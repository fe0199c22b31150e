"""What the searches know of Woods's game. Play never imports this package."""
