"""Which data files are nearest to which, from their content alone."""
