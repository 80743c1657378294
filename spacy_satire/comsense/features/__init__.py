"""Parse and graph -> an instance: vertices with hashed features, and edges."""
