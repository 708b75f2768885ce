"""What is where in a flat grid: its ink, its blots of writing, its walls, and which way is up."""
