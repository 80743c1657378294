"""Times the product beside its alternatives, in one run. docs/results/speed.md describes each row."""
