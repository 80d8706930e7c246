"""What the workbench's pages post."""
