"""Many puzzles at a time. Ordinary ones share a call of the kernel, and the rest go one by one."""
