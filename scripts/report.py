"""Prints and saves what a step measured."""

from pathlib import Path
from typing import Any

import srsly
from wasabi import table

Rows = dict[str, dict[str, Any]]


def columns_of(rows: Rows) -> list[str]:
    return list(dict.fromkeys(column for row in rows.values() for column in row))


def report(output: Path, tables: dict[str, Rows]) -> None:
    for title, rows in tables.items():
        for row in rows.values():
            row.update({key: round(float(value), 4) for key, value in row.items() if isinstance(value, float)})
        columns = columns_of(rows)
        cells = [[name, *(row.get(column, "") for column in columns)] for name, row in rows.items()]
        print(table(cells, header=[title, *columns], divider=True, max_col=90))
    output.parent.mkdir(parents=True, exist_ok=True)
    srsly.write_json(output, tables)
