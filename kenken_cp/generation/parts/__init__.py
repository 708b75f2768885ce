"""What a puzzle is made of: a filled grid, a cut into cages, and a clue for each."""
