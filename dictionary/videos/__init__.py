"""Videos: converting, keeping and serving them."""
