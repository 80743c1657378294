"""A user's table of other names for speakers -> what each alias stands for."""

from pathlib import Path

from spacy_satire.nrg.people.names import fold

from .article import ColumnError, InputError
from .columns import Columns
from .reader import Reader

_NAME_COLUMNS = ("speaker", "name", "canonical")
_NEED = 'it needs the columns "alias" and "speaker"'


def alias_key(name: str) -> str:
    return " ".join(fold(name).split())


def read_aliases(path: Path) -> dict[str, str]:
    """By `alias_key`. A speaker's own name is an alias too, however it is cased."""
    reader = Reader(Columns("alias", title="", id="", optional=_NAME_COLUMNS))
    try:
        reader.check(path)
    except ColumnError as error:
        raise InputError(f"{path}: {_NEED}.") from error
    aliases: dict[str, str] = {}
    for row in reader.read(path):
        name = " ".join(str(next(filter(None, map(row.fields.get, _NAME_COLUMNS)), "")).split())
        if row.problem or (row.text and not name):
            raise InputError(f"{row.place}: {row.problem or f'{_NEED}, and has no speaker.'}")
        if row.text and aliases.setdefault(alias_key(row.text), name) != name:
            raise InputError(f"{row.place}: {row.text!r} is {name!r} here, and {aliases[alias_key(row.text)]!r} above.")
    aliases = {alias_key(name): name for name in aliases.values()} | aliases
    return {alias: aliases[alias_key(name)] for alias, name in aliases.items()}
