"""A model for CP-SAT, as CNF, or in MiniZinc. Encoders build and decode; they never solve."""
