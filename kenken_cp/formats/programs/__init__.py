"""The formats of other programs and sites, and links: one module for each."""
