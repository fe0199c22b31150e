"""The edition-independent runtime."""
