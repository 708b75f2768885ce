"""Doing the same work on many items: in this process, in local processes, or on a Dask cluster."""
