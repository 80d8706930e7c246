"""The ASL dictionary that a new site starts with."""
