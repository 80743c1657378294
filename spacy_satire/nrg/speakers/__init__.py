"""Chooses who speaks: from the words that attribute speech to the entity that they mean."""
