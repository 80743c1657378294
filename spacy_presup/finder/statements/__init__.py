"""Writes what is taken for granted as a sentence: reads a clause from the parse, and says it anew."""
