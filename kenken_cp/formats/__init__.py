"""One module per file format, with detection and decoding."""
