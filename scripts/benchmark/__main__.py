from pathlib import Path

import typer

from scripts.data.cleaning import shuffled
from scripts.data.trigger_documents import read_public
from scripts.report import report

from . import commands, components, formats, startup


def main(assets: Path, output: Path, articles: int = 200, only: list[str] | None = None) -> None:
    """The texts are the trigger test documents. It needs the extras [transformers] and [coreferee]."""
    unseen = shuffled(article for part, article in read_public(assets) if part == "test" and article.title)
    texts = [article.text for article in unseen]
    inputs = {
        "headlines": [article.title for article in unseen] * max(1, articles // 40),
        "articles": texts[:articles],
        "long texts": ["\n\n".join(texts[i : i + 10]) for i in range(articles, 3 * articles // 2, 10)],
    }
    steps = {
        "commands": lambda: commands.measure(inputs),
        "components": lambda: components.measure(
            {kind: of_kind[: len(of_kind) // 10 + 1] for kind, of_kind in inputs.items()}
        ),
        "startup": startup.measure,
        "formats": lambda: formats.measure(inputs["articles"]),
    }
    report(output, {title: rows for name in only or steps for title, rows in steps[name]().items()})


if __name__ == "__main__":
    typer.run(main)
