"""Write the tables of the results pages from what the steps measured.

A page asks for one with a line such as `<!-- card.json: test | Heading -->`: a file of metrics, the title of a table in
it, and the heading of the first column. The table under that line is replaced. If the file is not there, it stays.
"""

import re
from pathlib import Path
from typing import Any

import srsly
import typer

from scripts.report import Rows, columns_of

_REQUEST = re.compile(
    r"(?P<line><!-- (?P<file>[\w-]+\.json): (?P<title>[^|\n]+?) \|(?P<heading>[^|\n]*)-->\n)(?:\|.*\n)*"
)


def main(metrics: Path, pages: Path) -> None:
    for page in sorted(pages.glob("*.md")):
        page.write_text(with_tables(page.read_text("utf8"), metrics), "utf8")


def with_tables(page: str, metrics: Path) -> str:
    def fill(request: re.Match[str]) -> str:
        path = metrics / request["file"]
        if not path.exists():
            print(f"{path} has not been measured here, so its table '{request['title']}' stays as it is.")
            return request[0]
        tables = srsly.read_json(path)
        if request["title"] not in tables:
            raise SystemExit(f"{path} has no table '{request['title']}', only {list(tables)}. Run its step again.")
        return request["line"] + as_markdown(request["heading"].strip(), tables[request["title"]])

    return _REQUEST.sub(fill, page)


def as_markdown(heading: str, rows: Rows) -> str:
    columns = columns_of(rows)
    lines = [[heading, *columns], ["---"] * (1 + len(columns))]
    lines += [[name, *(_cell(row.get(column, "")) for column in columns)] for name, row in rows.items()]
    return "".join(f"| {' | '.join(cells)} |\n" for cells in lines)


def _cell(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:,.{3 if value <= 1 else 1 if value < 100 else 0}f}"
    return f"{value:,}" if isinstance(value, int) else str(value)


if __name__ == "__main__":
    typer.run(main)
