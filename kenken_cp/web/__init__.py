"""The page: plain ES modules in static/, with no build step."""

from pathlib import Path

STATIC_FOLDER = Path(__file__).with_name("static")
