"""What every component needs: the parse, records, weights, calibration, word vectors and the language check."""
