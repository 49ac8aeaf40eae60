"""Why a value is what it is, and why an entry came out as it did. Both are plain data."""
