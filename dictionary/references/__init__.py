"""A sign's references: adding, tracking, indexing, comparing and withdrawing them."""
