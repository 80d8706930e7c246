"""Measurements, and the papers' models to compare with. Nothing here is shipped."""
