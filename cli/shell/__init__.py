"""What only a shell has: a folder of files, scripts, and Tab."""
