"""The admin's pages for one dictionary: importing, exporting, recording, history and merging."""
