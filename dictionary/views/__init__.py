"""The dictionary's public pages, and what every page needs."""
