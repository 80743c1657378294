"""Converting, training and evaluating for comsense_classifier."""
