"""One geometry, drawn to the terminal, SVG, PNG and PDF. Nothing here solves or grades."""
