"""A sign's form: its vocabulary and transcription, reading it from landmarks, and finding signs by it."""
