"""Recordings, their translated sentences, and where each sign occurs in them."""
