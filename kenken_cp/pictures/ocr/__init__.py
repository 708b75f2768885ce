"""What the writing says: every likely text, and from those each cage's possible clues."""
