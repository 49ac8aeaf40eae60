"""Weather, environments and random Battle Grounds."""
