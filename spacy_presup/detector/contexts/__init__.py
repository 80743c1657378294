"""What the default model reads about each candidate: its sentence, its parse, and signs of an earlier, like event.

Stored weights depend on these features, their names and their order. A change needs a new version of the architecture.
"""
