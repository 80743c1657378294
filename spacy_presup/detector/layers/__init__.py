"""The Thinc layers of the trigger models, one to a file."""
