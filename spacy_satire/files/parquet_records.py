"""Records -> Parquet."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, BinaryIO

import pyarrow as pa
from pyarrow.parquet import ParquetWriter

from .parquet import plain_type
from .records import Record, Records, Schema

_GROUP = 2000  # records
_MISFITS = pa.ArrowException, OverflowError, TypeError


def write_records(schema: Schema, records: Records, file: BinaryIO, to_text: Callable[[Any], str]) -> None:
    """A column from the input keeps its type. If its values have no one type, they become text."""
    types = {name: _arrow_type(kind) for name, kind in schema.fields.items() if kind is not object}
    from_input = _types_of_values(records, [name for name in schema.fields if name not in types], schema.input_types)
    arrow_schema = pa.schema({name: types.get(name) or from_input.get(name, pa.string()) for name in schema.fields})

    def column(name: str, values: list[Any]) -> pa.Array:
        if name in types:
            return pa.array(values, types[name])
        if name in from_input:
            return _convert(values, from_input[name])
        return pa.array([value if isinstance(value, str | None) else to_text(value) for value in values], pa.string())

    with ParquetWriter(file, arrow_schema) as writer:
        for group in _in_groups(records()):
            columns = [column(name, [record[name] for record in group]) for name in schema.fields]
            writer.write_table(pa.Table.from_arrays(columns, schema=arrow_schema))


def _arrow_type(kind: Any) -> pa.DataType:
    if isinstance(kind, dict):
        return pa.struct({name: _arrow_type(inner) for name, inner in kind.items()})
    if isinstance(kind, list):
        return pa.list_(_arrow_type(kind[0]))
    return {bool: pa.bool_(), int: pa.int64(), float: pa.float64()}.get(kind, pa.string())


def _types_of_values(records: Records, names: list[str], known: dict[str, pa.DataType]) -> dict[str, pa.DataType]:
    """For those of the named fields whose values all fit one type that Parquet has."""
    types = {name: known.get(name, pa.null()) for name in names}
    for group in _in_groups(records()):
        for name, kind in list(types.items()):
            values = [record[name] for record in group]
            try:
                types[name] = _convert(values, kind).type if name in known else _unify(kind, pa.array(values).type)
            except _MISFITS:
                del types[name]
    return {name: kind for name, kind in types.items() if kind != pa.null() and "struct<>" not in str(kind)}


def _unify(*types: pa.DataType) -> pa.DataType:
    if {pa.int64(), pa.float64()} <= set(types):
        raise TypeError("A long whole number would be rounded.")
    return pa.unify_schemas([pa.schema({"": kind}) for kind in types], promote_options="permissive").types[0]


def _convert(values: list[Any], kind: pa.DataType) -> pa.Array:
    if pa.types.is_binary(kind) or pa.types.is_large_binary(kind):
        raise TypeError("Bytes have become text on their way through JSON.")
    return pa.array(values, plain_type(kind)).cast(kind)


def _in_groups(records: Iterable[Record]) -> Iterator[list[Record]]:
    rest = iter(records)
    while group := list(islice(rest, _GROUP)):
        yield group
