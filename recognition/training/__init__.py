"""Fitting the encoder. Needs the `train` extra."""
