"""Adding references: from files, from a recording, or from the browser."""
