"""Files -> Docs -> records. Only the workers import spaCy, so help and errors come at once."""
