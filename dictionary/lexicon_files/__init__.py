"""A lexicon to and from spreadsheets and ECV files."""
