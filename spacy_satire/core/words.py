"""Word lists. Each is a text file with a word to a line, followed by whatever the file's comment says."""

from pathlib import Path

WordList = dict[str, list[str]]


def read_word_list(module_file: str, name: str) -> WordList:
    """The list `name` in the data folder beside a module."""
    lines = (Path(module_file).with_name("data") / name).read_text("utf8").splitlines()
    rows = [line.split() for line in lines if line.strip() and not line.startswith("#")]
    return {word: rest for word, *rest in rows}


def of_class(words: WordList, name: str) -> frozenset[str]:
    found = frozenset(word for word, classes in words.items() if name in classes)
    if not found:
        raise KeyError(f"No word of the list has the class {name!r}.")
    return found
