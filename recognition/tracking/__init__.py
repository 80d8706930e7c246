"""Landmarks from a video, on the server."""
