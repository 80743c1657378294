"""Scores where a text could take a trigger (Cianflone, Feng, Kabbara and Cheung, 2018)."""
