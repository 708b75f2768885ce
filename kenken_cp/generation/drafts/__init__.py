"""A puzzle in the making, changed until it has one solution and the level that was asked for."""
