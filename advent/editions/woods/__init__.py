"""The game that the editions derived from Woods's share. Its defaults are those of the 350."""
