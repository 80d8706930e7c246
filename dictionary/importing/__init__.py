"""What every import shares: read the files, plan against the dictionary, apply that plan, undo it."""
