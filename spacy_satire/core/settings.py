"""Settings that users may change on a component, and how a change reaches a saved pipeline."""

from collections.abc import Callable
from pathlib import Path
from typing import Any


def check_threshold(threshold: float) -> float:
    if not 0 <= threshold <= 1:
        raise ValueError(f"The threshold is a probability, from 0 to 1, but got {threshold}.")
    return float(threshold)


def check_prior(prior: float | None) -> float | None:
    if prior is not None and not 0 < prior < 1:
        raise ValueError(f"The prior is the share of satire in your texts, between 0 and 1, but got {prior}.")
    return None if prior is None else float(prior)


def one_of(*choices: Any) -> Callable[[Any], Any]:
    def check(value: Any) -> Any:
        if value not in choices:
            raise ValueError(f"This setting is one of {', '.join(map(repr, choices))}, but got {value!r}.")
        return choices[choices.index(value)]

    return check


def write_to_pipeline_config(folder: Path, settings: dict[str, Any]) -> bool:
    """Whether `folder` is a component's in a saved pipeline, whose config.cfg now has these settings.

    spaCy writes that file from the settings that the component was created with, before it saves the component. A
    setting has to be there, and not with the weights, for `spacy.load(path, config=...)` to override it.
    """
    from spacy.util import load_config  # here, because the checks above serve code that does not wait for spaCy

    path = folder.parent / "config.cfg"
    if not path.is_file():
        return False
    config = load_config(path, interpolate=False)
    if folder.name not in config.get("components", {}):
        return False
    config["components"][folder.name].update(settings)
    config.to_disk(path, interpolate=False)
    return True
