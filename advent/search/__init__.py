"""The searches that `solve`, hints, `conform` and `generate-tests` share. They know a game only by its model."""
