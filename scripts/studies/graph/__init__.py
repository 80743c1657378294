"""The accuracy of nrg_builder, on corpora that people labelled."""
