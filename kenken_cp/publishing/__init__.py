"""Books and worksheets."""
