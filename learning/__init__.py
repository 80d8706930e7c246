"""Practice, quizzes, word lists and contributions."""
