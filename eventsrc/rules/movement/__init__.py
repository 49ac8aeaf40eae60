"""Moving, flying, being pushed, colliding and falling."""
