"""The service's description of itself: /openapi.json for programs, and /docs for people."""
