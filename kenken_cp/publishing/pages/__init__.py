"""The parts that books and worksheets are laid out from."""
