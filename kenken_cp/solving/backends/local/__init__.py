"""The `local` backend: a weighted local search that finds solutions and proves nothing."""
