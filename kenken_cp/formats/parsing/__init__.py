"""What the readers share: lines, clues, grids, JSON fields, and statements about rules."""
