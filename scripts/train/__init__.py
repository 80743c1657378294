"""Training and bundling the weights."""
