"""Every sentence for a player or a reader, and its translations."""
