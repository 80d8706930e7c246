"""Several signs in a row, and a sentence from them. It joins lists, the lexicon and the corpus."""
