"""Finds what a publisher puts around an article: datelines, agency tags, footers and links.

They identify the outlet and say nothing of what the article means, so no feature reads them.
"""

import re

_PLACE = r"[A-Z][A-Z.'’-]+(?:[ ,/]{1,2}[A-Z0-9][\w.'’-]{0,20}){0,6}"
# Where no line break sets a dateline apart, capitals do: "DAYTON, Ohio".
_CAPITAL_PLACE = r"(?:[A-Z]{3,20}|U\.[SK]\.)(?:\s[A-Z][A-Z.]{1,20}){0,3}(?:,\s[A-Z][\w.]{1,20}(?:\s[A-Z]\w{1,20})?)?"
_NAMED_PLACE = r"[A-Z][\w.'’-]{1,20}(?:,? [A-Z][\w.'’-]{1,20}){0,3}"
_AGENCY = r"\([A-Z][\w\s.&'’-]{1,36}\)"
_DASH = r"(?:[—–―]|--|-(?=\s))"
_SENTENCE_START = r"(?=\s{0,2}[A-Z\"“‘'])"
_DATELINE = re.compile(
    rf"^[ \t]{{0,8}}(?:{_PLACE}\s?(?:{_DASH}\s?)?{_AGENCY}\s?(?:{_DASH}|:)?|{_PLACE}\s?{_DASH}|{_AGENCY}\s?{_DASH}?"
    rf"|{_NAMED_PLACE} ?{_AGENCY}\s?{_DASH}?{_SENTENCE_START}|{_NAMED_PLACE}, [A-Z][a-z]{{1,20}}\.? ?{_DASH})"
    rf"|(?<=\s){_CAPITAL_PLACE}\s?(?:{_AGENCY}\s?{_DASH}?|{_DASH}){_SENTENCE_START}",
    re.MULTILINE,
)
_DATELINE_REACH = 600  # characters: far enough for a headline and a byline to come first
_FOOTER = re.compile(
    r"""\n[ \t(*]{0,8}(?-i:(?![a-z]))(?:  # a line that starts in lower case is only wrapped
        advertisement | sponsored | (?:read|see|learn)\ (?:more|also) | related(?:\ \w+)?: | click\ here
      | share\ (?:this|on|\d) | follow\ (?:us|the\ author|\S+\ on) | sign\ up | subscribe | copyright | ©
      | all\ rights\ reserved | (?:additional\ )?(?:reporting|editing|writing)\ by | image\ (?:copyright|caption)
      | (?:photo|photograph|image)(?:\ credit)?: | photograph\ by | our\ standards: | story\ continues
      | scroll\ down\ for | (?:like|enjoy)d?\ this\ (?:story|article|post) | like\ us\ on | leave\ a\ comment
      | this\ (?:story|article|post)\ (?:was\ originally|originally|first\ appeared|has\ been\ updated)
    )(?:(?<=:)|(?!\w))[^\n]{0,160}(?![^\n])""",
    re.IGNORECASE | re.VERBOSE,
)
_CREDIT = re.compile(r" contributed (?:reporting|to this (?:report|story|article))\b[^\n]{0,40}(?![^\n])")
_LONGEST_CREDIT = 120  # characters of names before "contributed"
_LINK = re.compile(r"(?:https?://|www\.|pic\.twitter\.com|data:\w+/[\w.+-]+;base64,)\S+")


def find_boilerplate(text: str) -> list[tuple[int, int]]:
    """Ranges of characters, which may overlap."""
    spans = [match.span() for match in (*_DATELINE.finditer(text, 0, _DATELINE_REACH), *_LINK.finditer(text))]
    # A pattern that starts with a line break is searched for many times faster than one that starts with ^.
    spans += [(match.start(), match.end() - 1) for match in _FOOTER.finditer(f"\n{text}")]
    for match in _CREDIT.finditer(text):
        line_break = text.rfind("\n", max(0, match.start() - _LONGEST_CREDIT), match.start())
        if line_break >= 0:
            spans.append((line_break + 1, match.end()))
    return spans
