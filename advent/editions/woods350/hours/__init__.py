"""Cave hours and wizards, for a cave whose TOML file has an [hours] table. docs/hours.md describes them."""
