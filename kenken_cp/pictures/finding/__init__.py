"""Where the grids of a page are: from `outlines` to `lattices`, and then `flattening` each."""
