"""What only the ARC does: setting up, and having the last word."""
