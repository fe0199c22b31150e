"""Games of the family that can be mapped but not played."""
