"""A puzzle compiled once, for every solver."""
