"""Times the product beside its alternatives, in one run. docs/speed.md describes each row."""
