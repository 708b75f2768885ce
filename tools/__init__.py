"""Scripts for developers. They are not installed."""
