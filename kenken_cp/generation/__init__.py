"""Latin squares, cages, clues, repair until unique, and batches."""
