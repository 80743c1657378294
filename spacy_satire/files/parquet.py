"""Parquet as input. Its units are rows."""

from collections.abc import Collection, Iterator
from contextlib import ExitStack
from io import BufferedReader
from itertools import count, groupby
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from .columns import Columns, simplify
from .compression import open_file
from .rows import Row
from .splitting import Split

_ROWS_READ = 64
_ROWS_COPIED = 2048  # the most in a row group that is written
_NO_PARTITION = "__HIVE_DEFAULT_PARTITION__"  # a null, in a folder's name


def read_parquet(file: BufferedReader, columns: Columns) -> Iterator[Row]:
    table = _open(file)
    paths = dict(_paths(table.schema_arrow, columns))
    partitions = _partitions(file, paths, columns)
    found = columns.require([*paths, *partitions])
    used = [name for i, name in enumerate(paths) if i in (*found[:4], *found.kept.values())]
    found, units = columns.require([*used, *partitions]), count()
    for batch in table.iter_batches(_ROWS_READ, columns=sorted({paths[name][0] for name in used}), use_threads=False):
        for cells in zip(*(_values(batch, paths[name]) for name in used), strict=True):
            unit = next(units)
            yield Row(f"row {unit + 1}", range(unit, unit + 1), (*cells, *partitions.values()), found)


def kept_types(file: BufferedReader, columns: Columns) -> dict[str, Any]:
    """The Arrow type of each kept column that the file itself holds."""
    schema = _open(file).schema_arrow
    paths, empty = dict(_paths(schema, columns)), schema.empty_table()
    places = columns.find(list(paths)).kept
    return {name: _column(empty, list(paths.values())[place]).type for name, place in places.items()}


def _partitions(file: BufferedReader, own: Collection[str], columns: Columns) -> dict[str, str | None]:
    """Spark moves a column that it partitions by into the folders' names, as in label=1/part-0.parquet.

    They are read only if asked for, since any folder above may have such a name by chance.
    """
    folders = Path(str(getattr(file, "name", ""))).absolute().parent.parts
    pairs = (map(unquote, folder.split("=", 1)) for folder in folders if "=" in folder)
    taken = set(map(simplify, own))
    return {
        name: None if value == _NO_PARTITION else value
        for name, value in pairs
        if columns.is_kept(name) and simplify(name) not in taken
    }


def plain_type(kind: Any) -> Any:
    """The nearest type that Python and JSON hold exactly. Python's own times have no nanoseconds."""
    import pyarrow as pa

    if pa.types.is_timestamp(kind) or pa.types.is_date(kind) or pa.types.is_decimal(kind) or pa.types.is_time(kind):
        return pa.string()
    if pa.types.is_duration(kind):
        return pa.int64()
    if pa.types.is_struct(kind):
        return pa.struct([field.with_type(plain_type(field.type)) for field in kind])
    if pa.types.is_list(kind) or pa.types.is_large_list(kind):
        return pa.list_(plain_type(kind.value_type))
    return kind


def _open(file: BufferedReader) -> Any:
    from pyarrow.parquet import ParquetFile

    return ParquetFile(file, buffer_size=2**20, pre_buffer=False)


def _paths(fields: Any, columns: Columns, above: tuple[str, ...] = ()) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Each column's dotted name, and the way to it. A struct is itself a column only where it is kept."""
    import pyarrow as pa

    for field in fields:
        path, is_struct = (*above, field.name), pa.types.is_struct(field.type)
        if not is_struct or columns.is_kept(".".join(path)):
            yield ".".join(path), path
        if is_struct:
            yield from _paths(field.type, columns, path)


def _column(batch: Any, path: tuple[str, ...]) -> Any:
    column = batch.column(path[0])
    for name in path[1:]:
        column = column.flatten()[column.type.get_field_index(name)]
    return column


def _values(batch: Any, path: tuple[str, ...]) -> list[Any]:
    column = _column(batch, path)
    plain = plain_type(column.type)
    return (column if plain == column.type else column.cast(plain)).to_pylist()


def split_parquet(split: Split) -> None:
    """Rows never leave Arrow, so every type is kept, as are the schema's metadata and the codec."""
    import pyarrow as pa
    from pyarrow.parquet import ParquetWriter

    with open_file(split.source) as file, split.open() as files, ExitStack() as stack:
        table = _open(file)
        schema, options = table.schema_arrow, _writing_options(table.metadata)
        writers = {side: stack.enter_context(ParquetWriter(files[side], schema, **options)) for side in files}
        first = 0
        for batch in table.iter_batches(_ROWS_COPIED, use_threads=False):
            runs: dict[int, list[Any]] = {}
            for (side,), units in groupby(range(first, first + len(batch)), split.sides.of):
                rows = list(units)
                runs.setdefault(side, []).append(batch.slice(rows[0] - first, len(rows)))
            for side, slices in runs.items():
                writers[side].write_table(pa.Table.from_batches(slices, schema))
            first += len(batch)


def _writing_options(metadata: Any) -> dict[str, Any]:
    chunks = list(map(metadata.row_group(0).column, range(metadata.num_columns))) if metadata.num_row_groups else []
    codec = chunks[0].compression if chunks else "SNAPPY"
    return {
        "compression": "NONE" if codec == "UNCOMPRESSED" else codec,
        "use_deprecated_int96_timestamps": any(chunk.physical_type == "INT96" for chunk in chunks),  # Spark's times
    }
