"""Measuring an encoder, through the same path as a search."""
