"""Corpus files, each read into transcripts. Nothing here touches the database."""
