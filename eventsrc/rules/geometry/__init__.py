"""Where things are: height, distance, areas and paths."""
