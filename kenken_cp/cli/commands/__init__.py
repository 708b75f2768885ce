"""One module for each command, with a function `command` and a tuple `EXAMPLES`."""
