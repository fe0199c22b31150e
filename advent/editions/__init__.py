"""What each original program does with a cave."""
