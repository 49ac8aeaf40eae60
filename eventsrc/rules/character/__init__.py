"""What one character spends, rolls, carries and suffers."""
