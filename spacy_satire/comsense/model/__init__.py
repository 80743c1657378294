"""Instances -> potentials, as Thinc layers."""
