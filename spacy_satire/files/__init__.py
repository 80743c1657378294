"""Files -> articles, for the command line and for training. It knows nothing of satire."""
