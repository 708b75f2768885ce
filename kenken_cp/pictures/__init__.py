"""A picture in, a puzzle out."""
