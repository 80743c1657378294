"""One module for each class of trigger. Each has the `WORDS` that may be one, and `find`, which decides."""
