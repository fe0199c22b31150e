"""ScottKit's .sck language: readable source for a database."""
