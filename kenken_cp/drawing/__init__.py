"""One geometry, drawn to the terminal, to SVG and to PDF."""
