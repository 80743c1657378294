"""The loss, what a batch holds, and the scorer."""
