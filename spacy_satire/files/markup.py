"""HTML -> the words that a reader would see."""

import html
import re
from typing import Any

_TAG = re.compile(r"<(?:p|br|div)\b[^<>]{0,500}>|</(?:a|b|i|em|strong|span|q|li|h\d|blockquote)>", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w{2,8};")
_MOJIBAKE = re.compile("[ÂÃâ]")  # how UTF-8's accents and punctuation start, when misread
_BLOCKS = "p div li tr h1 h2 h3 h4 h5 h6 blockquote pre figcaption dd dt section article".split()
_PARAGRAPH_END = "\u2029"
_ESCAPINGS = 3  # a feed may escape a title that its site had escaped already


def has_markup(text: str) -> bool:
    return bool(_TAG.search(text))


def repair(text: str) -> str:
    """Undoes HTML's escapes, and UTF-8 that was read as another encoding."""
    for _ in range(_ESCAPINGS):
        text = _ENTITY.sub(lambda entity: _unescape(entity[0]), text)
    if _MOJIBAKE.search(text):
        from ftfy import fix_encoding

        return fix_encoding(text)
    return text


def _unescape(entity: str) -> str:
    """Only a whole one: `html.unescape` would also find "&not" in "&notes;"."""
    return character if len(character := html.unescape(entity)) == 1 else entity


def text_of_fragment(markup: str) -> str:
    from lxml.html import fragment_fromstring

    if not re.search(r"</(p|div)>", markup, re.IGNORECASE):  # plain paragraphs, with a few tags in them
        markup = re.sub(r"\n[ \t\r]*\n", "<br><br>", markup)
    root = fragment_fromstring(re.sub(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]", " ", markup), create_parent="div")
    show_as_read(root)
    for element in list(root.iter("script", "style")):
        element.drop_tree()
    for element in root.iter(*_BLOCKS, "br"):
        element.text = _PARAGRAPH_END + (element.text or "")
        element.tail = _PARAGRAPH_END + (element.tail or "")
    paragraphs = (" ".join(paragraph.split()) for paragraph in root.text_content().split(_PARAGRAPH_END))
    return "\n\n".join(filter(None, paragraphs))


def show_as_read(root: Any) -> None:
    """Gives quotations the marks that a browser implies, and joins the lines of a paragraph."""
    for element in root.iter():
        if isinstance(element.tag, str) and element.tag not in ("pre", "script") and element.text:
            element.text = _one_line(element.text)
        if element.tail:
            element.tail = _one_line(element.tail)
    for line_break in list(root.iter("br")):
        if _is_within_sentence(line_break):
            line_break.tail = f" {line_break.tail}"
            line_break.drop_tag()
    for quotation in list(root.iter("q")):
        _put_marks([quotation])
        quotation.drop_tag()
    for block in root.iter("blockquote"):
        _put_marks(block.findall("p") or [block])


def _one_line(text: str) -> str:
    """lxml parses control characters, but refuses to be given them."""
    return re.sub(r"[\x00-\x20\ufffe\uffff]+", " ", text)


def _is_within_sentence(line_break: Any) -> bool:
    """Or within a quotation. Other breaks stand for paragraphs on many sites."""
    previous = line_break.getprevious()
    before = ((line_break.getparent().text if previous is None else previous.tail) or "").strip()
    after = (line_break.tail or "").strip()
    is_quoting = before.count('"') % 2 == 1 or before.count("“") > before.count("”")
    return bool(before and after) and (is_quoting or before[-1] not in '.!?:"”')


def _put_marks(paragraphs: list[Any]) -> None:
    """As in print: each paragraph opens the quotation, and the last closes it."""
    words = "".join(paragraph.text_content() for paragraph in paragraphs).strip()
    if not words or words[0] in "\"“‘'":
        return
    for paragraph in paragraphs:
        paragraph.text = f"“{(paragraph.text or '').lstrip()}"
    last = paragraphs[-1]
    if len(last):
        last[-1].tail = f"{(last[-1].tail or '').rstrip()}”"
    else:
        last.text = f"{last.text.rstrip()}”"
