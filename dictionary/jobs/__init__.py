"""Long work: running it in the background, on every core, and reporting on it."""
