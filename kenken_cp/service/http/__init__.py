"""The server: its socket, its routes, and what every request and reply goes through."""
