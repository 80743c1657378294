"""What all our components do alike: read the parse, check their settings, and save themselves."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, ClassVar, Self

from spacy.language import Language
from spacy.tokens import Doc

from .host import require_annotations
from .merged import parse_unmerged
from .parse import Columns, Parse
from .parse_cache import ParseCache
from .settings import write_to_pipeline_config
from .weights import WEIGHTS_NAME, Weights, pack, unpack

_parses = ParseCache()


class Component:
    name: str
    needs: ClassVar[tuple[str, ...]] = ("tagger", "parser", "ner")
    # The attributes that users may set, each with a function that checks a value and gives it as JSON can hold it
    settings: ClassVar[dict[str, Callable[[Any], Any]]] = {}

    def configure(self, nlp: Language, **settings: Any) -> None:
        self.nlp = nlp
        for name, value in settings.items():
            setattr(self, name, value)
        self._configured = {name: getattr(self, name) for name in settings}

    def __setattr__(self, name: str, value: Any) -> None:
        super().__setattr__(name, self.settings[name](value) if name in self.settings else value)

    def read_parse(self, doc: Doc) -> Parse:
        """The view of a Doc's parse. It is made once for all components, and again if the parse is edited."""
        require_annotations(doc, *self.needs)
        columns = Columns.of(doc)
        checksum = columns.checksum()
        parse = _parses.get(doc, checksum)
        if parse is None:
            parse = self._unmerged(doc, Parse(doc, columns))
            _parses.put(doc, checksum, parse)
        return parse

    def _unmerged(self, doc: Doc, parse: Parse) -> Parse:
        earlier = self._earlier_components()
        if parse.has_phrases or any(self.nlp.get_pipe_meta(name).retokenizes for name in earlier):
            fresh = parse_unmerged(doc, self.nlp, list(earlier.values()))
            if fresh is not None:
                return Parse(fresh, is_reparsed=True)
        return parse

    def _earlier_components(self) -> dict[str, Any]:
        """The host's components that run before this one."""
        earlier = {}
        for name, component in self.nlp.pipeline:
            if component is self:
                break
            if not isinstance(component, Component):
                earlier[name] = component
        return earlier

    def get_weights(self) -> Weights:
        raise NotImplementedError

    def set_weights(self, weights: Weights) -> None:
        raise NotImplementedError

    def _changed_settings(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name, value in self._configured.items() if getattr(self, name) != value}

    def to_bytes(self, *, exclude: Sequence[str] = ()) -> bytes:
        return pack(self.get_weights(), self._changed_settings())

    def from_bytes(self, data: bytes, *, exclude: Sequence[str] = ()) -> Self:
        weights, settings = unpack(data)
        self.set_weights(weights)
        for name in self.settings.keys() & settings:
            setattr(self, name, settings[name])
        return self

    def to_disk(self, path: str | Path, *, exclude: Sequence[str] = ()) -> None:
        folder, changed = Path(path), self._changed_settings()
        if changed and write_to_pipeline_config(folder, changed):
            changed = {}
        data = pack(self.get_weights(), changed)
        folder.mkdir(parents=True, exist_ok=True)
        (folder / WEIGHTS_NAME).write_bytes(data)

    def from_disk(self, path: str | Path, *, exclude: Sequence[str] = ()) -> Self:
        """A missing file is an error."""
        return self.from_bytes((Path(path) / WEIGHTS_NAME).read_bytes())
