"""Changing signs, with a history: by hand, from a file, or in bulk."""
