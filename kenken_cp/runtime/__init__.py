"""Deadlines, worker processes, executors, atomic files and caches."""
