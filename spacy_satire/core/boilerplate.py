"""Finds what a publisher puts around an article: datelines, agency tags, footers and links.

They identify the outlet and say nothing of what the article means, so no feature reads them.
"""

import re

_PLACE = r"[A-Z][A-Z.'’-]+(?:[ ,/]{1,2}[A-Z0-9][\w.'’-]{0,20}){0,6}"
_AGENCY = r"\([A-Z][\w .&'’-]{1,30}\)"
_DASH = r"(?:[—–―]|--|-(?=\s))"
_DATELINE = re.compile(
    rf"^[ \t]{{0,8}}(?:{_PLACE}\s?(?:{_DASH}\s?)?{_AGENCY}\s?(?:{_DASH}|:)?|{_PLACE}\s?{_DASH}|{_AGENCY}\s?{_DASH}?)",
    re.MULTILINE,
)
_DATELINE_REACH = 600  # characters: far enough for a headline and a byline to come first
_FOOTER = re.compile(
    r"""^[ \t(*]{0,8}(?-i:(?![a-z]))(?:  # a line that starts in lower case is only wrapped
        advertisement | sponsored | (?:read|see|learn)\ (?:more|also) | related(?:\ \w+)?: | click\ here
      | share\ (?:this|on|\d) | follow\ (?:us|the\ author|\S+\ on) | sign\ up | subscribe | copyright | ©
      | all\ rights\ reserved | (?:additional\ )?(?:reporting|editing|writing)\ by | image\ (?:copyright|caption)
      | (?:photo|image)(?:\ credit)?: | our\ standards:
    )(?!\w)[^\n]{0,160}$""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_LINK = re.compile(r"(?:https?://|www\.|pic\.twitter\.com)\S+")


def find_boilerplate(text: str) -> list[tuple[int, int]]:
    """Character offsets. The ranges may overlap."""
    matches = *_DATELINE.finditer(text, 0, _DATELINE_REACH), *_FOOTER.finditer(text), *_LINK.finditer(text)
    return [match.span() for match in matches]
