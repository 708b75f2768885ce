"""A module is named for its commands. Each is a function NAME_command, with its help text."""
