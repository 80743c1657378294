"""Training and evaluating for nrg_builder, on corpora that people labelled."""
