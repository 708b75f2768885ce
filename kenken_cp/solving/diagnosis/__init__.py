"""What is wrong with a puzzle that has no solution, or several. Each proposal is verified."""
