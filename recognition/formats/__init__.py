"""Files of landmarks that other programs write."""
