"""What only reports need to know about the rules. Play never imports this package."""
