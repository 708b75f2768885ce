"""The HTTP API, its worker processes, and the page's static files."""
