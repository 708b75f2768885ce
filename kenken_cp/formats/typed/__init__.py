"""The formats that people type: a puzzle in several lines."""
