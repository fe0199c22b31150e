"""What the programs of Crowther and Woods share."""
