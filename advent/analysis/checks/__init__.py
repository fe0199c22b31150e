"""Finds defects in a data file. An error would stop the original program or lose a reply; a warning would not."""
