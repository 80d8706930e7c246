"""The lexicon, its searches, its API and its admin."""
