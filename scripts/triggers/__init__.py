"""The two commands that docs/training.md gives to users with a corpus of their own."""
