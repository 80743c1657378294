"""The bundled classifier, for code that must not wait for spaCy to be imported."""

from pathlib import Path

CLASSIFIER_FOLDER = Path(__file__).parents[1] / "comsense" / "data"
DEFAULT_THRESHOLD = 0.5
