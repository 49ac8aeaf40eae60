"""Work on a whole file: verification, backup and salvage."""
