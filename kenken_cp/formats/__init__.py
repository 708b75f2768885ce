"""Text in, text out. `catalogue` lists the formats; `reading` and `writing` are the ways in."""
