"""What kind of outlet each is, and whether it is trained on, chooses settings or is held out to measure."""

import zlib
from dataclasses import replace

from .sources import CorpusText

_GENRES = {
    "partisan": """addictinginfo breitbart cnsnews dailycaller dailykos dailywire freebeacon freedomdaily hotair ijr
        jacobinmag mediamatters motherjones mrc nationalreview newsbusters newsmax rightwingnews rt salon spectator
        sputniknews theblaze thinkprogress townhall""",
    "hoax": "infowars yournewswire",
    "reference": "biography celebritynetworth marriedbiography wikipedia",
}
_GENRE_OF_OUTLET = {outlet: genre for genre, outlets in _GENRES.items() for outlet in outlets.split()}

# Sites that print satire or humour among sincere articles, or that copy other outlets' articles
MIXED = frozenset("break google imdb longroom mediamass msn newyorker trendolizer".split())

# The outlets of which there are few of a kind are placed by name. The others go by a hash of theirs.
_PARTS = {
    "dev": """waterfordwhispersnews satirewire theskunk islamicanews
        addictinginfo dailycaller dailykos canadafreepress yournewswire awarenessact
        radaronline thesun mirror tmz newswise webmd csmonitor cbsnews middleeastmonitor
        ewt dubliners piccadilly_jim o_pioneers""",
    "test": """thedailymash thebeaverton makeamericathebest thevalleyreport
        freedomdaily theblaze dailywire infowars naturalnews undergroundhealth awm 21stcenturywire
        nationalenquirer intouchweekly metro express prnewswire statnews abcnews bbc thehill aljazeera
        sotu dear_enemy the_good_soldier the_call_of_the_wild""",
    # After the satire come outlets that cannot count as unseen, since SD'09 draws on them without naming them,
    # and then the largest of each genre.
    "train": """theonion thespoof dailysquib babylonbee clickhole newyorker empirenews
        reuters apnews nytimes afp xinhuanet
        huffpost cnn foxnews nbcnews npr politico theguardian usatoday washingtontimes vox
        rightwingnews breitbart townhall salon spectator nationalreview rt sputniknews beforeitsnews
        hollywoodlife people dailymail usmagazine eonline eurekalert healthday wikipedia""",
}
_PART_OF_OUTLET = {outlet: part for part, outlets in _PARTS.items() for outlet in outlets.split()}
_PART_OF_HASH = ["dev", "test", *["train"] * 5]


def part_of(article: CorpusText) -> str:
    if article.outlet in _PART_OF_OUTLET:
        return _PART_OF_OUTLET[article.outlet]
    if article.outlet is None or article.genre == "fiction":
        return "train"
    return _PART_OF_HASH[zlib.crc32(article.outlet.encode()) % len(_PART_OF_HASH)]


def with_genre(article: CorpusText) -> CorpusText:
    """A reader gives the genre of its corpus, which the label or the outlet may overrule."""
    if article.genre in ("headline", "hoax"):
        return article
    genre = "satire" if article.is_satire else _GENRE_OF_OUTLET.get(article.outlet or "", article.genre)
    return replace(article, genre=genre)
