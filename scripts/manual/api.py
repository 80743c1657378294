"""Write the API reference from the docstrings, which are Markdown."""

import inspect
import json
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any

import spacy
import typer

import spacy_satire
from spacy_presup.annotations import Presupposition, Suggestion, TriggerScore
from spacy_satire.comsense.annotations import Pattern, QuoteScore, Word
from spacy_satire.datatrove import SatireFilter
from spacy_satire.nrg.vertices import Argument, Entity, Predicate, Quote
from spacy_satire.nrg.views import NarrativeGraph

COMPONENTS = ("nrg_builder", "comsense_classifier", "presupposition_finder", "adverb_trigger_detector")
CALLABLES = {
    "spacy_satire.score": spacy_satire.score,
    "spacy_satire.render": spacy_satire.render,
    "spacy_satire.datatrove.SatireFilter": SatireFilter,
}
RESULTS = (
    *(NarrativeGraph, Entity, Predicate, Argument, Quote),
    *(Pattern, Word, QuoteScore),
    *(Presupposition, TriggerScore, Suggestion),
)
_OPENING = """# API reference

<!-- Written from the docstrings by `spacy project run manual`. Edit those, not this. -->

Add a component with `nlp.add_pipe(NAME, config={...})`; it needs no import. Its attributes are None until it has run.
With two components of one kind, `doc._` shows the first one's results, and `doc._.by_component[name]` each one's.
The setting `model` is described with [the classifier](satire.md#model-settings) and
[the detector](triggers.md#model-settings)."""


def main(output: Path) -> None:
    output.write_text(reference(), "utf8")


def reference() -> str:
    parts = [
        _OPENING,
        "## Components",
        *map(_component, COMPONENTS),
        "## Without a pipeline",
        *(f"### {name}\n\n`{_signature(value)}`\n\n{inspect.getdoc(value)}" for name, value in CALLABLES.items()),
        "## Results",
        *map(_result, RESULTS),
    ]
    return "\n\n".join(parts) + "\n"


def _component(name: str) -> str:
    config = spacy.blank("en").get_factory_meta(name).default_config or {}
    defaults = json.dumps({key: value for key, value in config.items() if not isinstance(value, dict)})
    factory = entry_points(group="spacy_factories")[name].load()
    return f"### {name}\n\n{inspect.getdoc(factory)}\n\nDefaults: `{defaults}`"


def _result(kind: type) -> str:
    methods = [value for name, value in vars(kind).items() if inspect.isfunction(value) and not name.startswith("_")]
    lines = [f"- `{_signature(method)}`: {inspect.getdoc(method)}" for method in methods]
    return "\n".join([f"### {kind.__name__}\n\n{inspect.getdoc(kind)}", *lines])


def _signature(value: Any) -> str:
    """With its defaults, and without its types, which the docstring gives in words."""
    parameters = inspect.signature(value).parameters.values()
    bare = [parameter.replace(annotation=parameter.empty) for parameter in parameters if parameter.name != "self"]
    return f"{value.__name__}{inspect.Signature(bare)}"


if __name__ == "__main__":
    typer.run(main)
