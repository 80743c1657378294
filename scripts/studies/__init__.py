"""Measuring the components beside their baselines."""
