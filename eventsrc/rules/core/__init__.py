"""What every rule works with: the Scene and the dice."""
