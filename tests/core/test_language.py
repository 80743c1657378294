import base64
import random
import subprocess
import sys

import pytest

from spacy_satire.core.language import find_language

ENGLISH = 'The mayor, Tilda Varnock, opened the bridge on Monday. "It is a fine day for all of us," she said.'
FRENCH = "Le maire a déclaré lundi que le pont resterait fermé jusqu'au printemps."


@pytest.mark.parametrize(
    ("text", "language"),
    [
        (FRENCH, "fr"),
        (FRENCH.upper(), "fr"),
        ("El alcalde dijo el lunes que el puente seguirá cerrado hasta la primavera.", "es"),
        ("El Alcalde Inaugura Un Nuevo Puente En La Ciudad Tras Años De Espera", "es"),
        ("Polizei sucht Zeugen nach Unfall auf der Autobahn", "de"),
        ("Prefeito inaugura nova ponte no centro", "pt"),
        ("市长周一表示，这座桥将关闭到明年春天。", "zh"),
        ("市长周一为新大桥揭幕，居民表示他们已经等待了很多年。Bank of the West 提供了贷款。", "zh"),
        ("Мэр заявил в понедельник, что мост будет закрыт до весны.", "ru"),
        ("Мэр Города Открыл Новый Мост", "ru"),
        ("Apple выпустила новый iPhone", "ru"),
        ("قال رئيس البلدية يوم الاثنين إن الجسر سيبقى مغلقا حتى الربيع", "ar"),
    ],
)
def test_foreign_text_is_named(text, language):
    assert find_language(text) == language


@pytest.mark.parametrize(
    "text",
    [
        "Kieran Trippier joins Atletico Madrid",
        "Beyoncé, Peña Nieto attend gala",
        "MAYOR SAYS THAT THE BRIDGE WILL STAY SHUT",
        "Abdel Fattah al-Sisi meets Mohammed bin Salman al-Saud",
        "Abu Bakr al-Baghdadi, Ayman al-Zawahiri and Osama bin Laden",
        "Interview with محمد بن سلمان آل سعود",
        "Speakers: محمد علي, أحمد حسن, فاطمة الزهراء and خالد يوسف will attend",
        "Xi Jinping (习近平) visits Moscow",
        "Real Madrid 2 Bayern München 1 Borussia Mönchengladbach 0",
        "🙂 12:30",
        "",
    ],
)
def test_names_and_doubtful_texts_are_english(text):
    assert find_language(text) == "en"


@pytest.mark.parametrize("encode", [base64.b64encode, base64.encodebytes], ids=["one line", "wrapped"])
@pytest.mark.parametrize(("text", "language"), [(ENGLISH, "en"), (FRENCH, "fr")])
def test_an_embedded_image_has_no_language(text, language, encode):
    image = f"![chart](data:image/png;base64,{encode(random.Random(0).randbytes(90_000)).decode()})"
    assert [find_language(page) for page in (f"{text}\n\n{image}", f"{image}\n\n{text}")] == [language] * 2


def test_a_passage_in_another_language_does_not_decide():
    assert find_language(" ".join([ENGLISH] * 8 + [FRENCH] * 3 + [ENGLISH] * 8)) == "en"
    assert find_language(" ".join([ENGLISH] + [FRENCH] * 30)) == "fr"


def test_english_loads_neither_spacy_nor_the_identifier():
    code = f"""if True:
        import sys
        from spacy_satire.core.language import find_language
        assert find_language({ENGLISH!r}) == "en"
        assert not {{"spacy", "py3langid"}} & set(sys.modules)
    """
    subprocess.run([sys.executable, "-c", code], check=True)
