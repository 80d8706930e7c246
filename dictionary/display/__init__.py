"""A sign as it is shown: its figure, its player, and the icons and labels of its form."""
