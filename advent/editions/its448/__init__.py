"""The 448-point game from Brown University and ITS."""
