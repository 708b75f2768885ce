"""Puzzle to CP-SAT model, and puzzle to CNF. Encoders build and decode; they never solve."""
