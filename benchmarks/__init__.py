"""Speed, memory and accuracy, measured side by side. Run with `make bench`."""
