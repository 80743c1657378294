"""Makes training samples by deleting the triggers from a corpus."""
