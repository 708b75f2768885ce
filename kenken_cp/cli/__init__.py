"""The command line: each module parses, calls the library and prints."""

from kenken_cp.runtime.caches import collect_seldom

collect_seldom()  # here, so that the imports of a short run gain too
