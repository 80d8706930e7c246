"""The files that linguists bring and take away. Nothing here touches the database."""
