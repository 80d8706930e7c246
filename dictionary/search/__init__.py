"""Finding signs by signing, by word and by form, from what each worker caches."""
