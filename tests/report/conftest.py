"""Real browsers, which can look up no host. `./run .ci/browsers` installs them."""

import html
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common.exceptions import TimeoutException
from selenium.webdriver import ActionChains
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput
from selenium.webdriver.support.wait import WebDriverWait

HOSTILE = "</script></span></div><script>document.title='x'</script><img src=gone onerror=\"document.title='x'\">"
ESCAPED = html.escape(HOSTILE)  # which is how a cell holds markup that is meant as text
FLOOD = (
    "The river flooded in May.\n\n"
    + "\n" * 60
    + 'The river flooded again in June. "The mayor has stopped taking bribes," Anna Kemp said.\n\n'
    '"We have recalled every unit," Norvane Motors Inc. said.\n\nThe officer arrested the driver.'
)
TOASTER = (
    'Area man Greg Haldane reportedly lost an argument with his toaster. "Honestly, I just want to lie down," '
    "he told reporters. At press time, the toaster had been promoted."
)
ARTICLES = [
    {"title": "Our drains have failed", "text": FLOOD},
    {"title": "Man Loses Argument With Toaster", "text": TOASTER},
    {"id": HOSTILE, "title": ESCAPED, "text": f'Mr. Reed said: "I still like {ESCAPED} a lot." {"x" * 300}'},
    {"title": "", "text": "Le maire a déclaré lundi que le pont resterait fermé jusqu'au printemps."},
    {"title": "", "text": ""},
    *({"title": f"Bulletin {n} of the café’s board", "text": "The bank left rates unchanged."} for n in range(120)),
]


def _path_of(name):
    return shutil.which(name) or pytest.skip(f"needs {name}: run `./run .ci/browsers`")


def _chromium(is_dark):
    options = webdriver.ChromeOptions()
    options.binary_location = _path_of("chromium")
    for flag in "headless", "no-sandbox", "disable-component-update", "host-resolver-rules=MAP * ~NOTFOUND":
        options.add_argument(f"--{flag}")
    options.enable_bidi = True
    driver = webdriver.Chrome(options, webdriver.ChromeService(_path_of("chromedriver")))
    scheme = {"name": "prefers-color-scheme", "value": "dark" if is_dark else "light"}
    driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": [scheme]})
    return driver


def _firefox(is_dark):
    options = webdriver.FirefoxOptions()
    options.binary_location = _path_of("firefox-esr")
    options.add_argument("--headless")
    options.set_preference("network.dns.disabled", True)
    options.set_preference("layout.css.prefers-color-scheme.content-override", 0 if is_dark else 1)
    options.enable_bidi = True
    return webdriver.Firefox(options, webdriver.FirefoxService(_path_of("geckodriver")))


class Reader:
    """Someone at a browser. On a phone they tap."""

    def __init__(self, driver, width, is_dark):
        self.driver, self.width, self.is_dark, self.errors = driver, width, is_dark, []
        driver.browsing_context.set_viewport(driver.current_window_handle, {"width": width, "height": 740})
        driver.script.add_javascript_error_handler(lambda entry: self.errors.append(entry.text))

    def visit(self, path, place=""):
        self.driver.get("about:blank")
        self.driver.get(path.as_uri() + place)
        self.sees("return 'ready' in document.body.dataset", True)

    def ask(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def sees(self, script, expected, *arguments):
        """It waits, since an article is unpacked after the click that opens it."""
        try:
            WebDriverWait(self.driver, 10, 0.05).until(lambda _: self.ask(script, *arguments) == expected)
        except TimeoutException:
            assert self.ask(script, *arguments) == expected

    def reads(self, selector, expected):
        self.sees(f"return {_VISIBLE}.map(e => e.textContent.trim())", expected, selector)

    def text_of(self, selector):
        return " ".join(self.ask(f"return {_VISIBLE}.map(e => e.innerText).join(' ')", selector).split())

    def has_in_view(self, selector):
        script = "const box = document.querySelector(arguments[0])?.getBoundingClientRect();"
        self.sees(f"{script} return !!box && box.height > 0 && box.top >= 0 && box.top < innerHeight", True, selector)

    def find(self, selector, text=""):
        script = f"return {_VISIBLE}.find(e => e.textContent.includes(arguments[1]))"
        return WebDriverWait(self.driver, 10, 0.05).until(lambda _: self.ask(script, selector, text))

    def press(self, selector, text=""):
        element = self.find(selector, text)
        self.ask("arguments[0].scrollIntoView({block: 'center'})", element)
        actions = ActionBuilder(self.driver, PointerInput("touch" if self.width < 600 else "mouse", "hand"), duration=0)
        actions.pointer_action.move_to(element).pointer_down().pointer_up()
        actions.perform()

    def type(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()


_VISIBLE = "[...document.querySelectorAll(arguments[0])].filter(e => e.checkVisibility())"
_READERS = {
    "chromium desktop light": (_chromium, 1280, False),
    "chromium phone dark": (_chromium, 360, True),
    "firefox desktop dark": (_firefox, 1280, True),
    "firefox phone light": (_firefox, 360, False),
}


@pytest.fixture(scope="session", params=_READERS)
def reader_at_a_browser(request):
    start, width, is_dark = _READERS[request.param]
    with start(is_dark) as driver:
        yield Reader(driver, width, is_dark)


@pytest.fixture
def reader(reader_at_a_browser):
    reader_at_a_browser.errors.clear()
    yield reader_at_a_browser
    assert reader_at_a_browser.errors == []


@pytest.fixture(scope="session")
def hostile():
    return HOSTILE


@pytest.fixture(scope="session")
def flood():
    return FLOOD


@pytest.fixture(scope="session")
def report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    (folder / "feed.jsonl").write_text("".join(f"{json.dumps(article)}\n" for article in ARTICLES))
    options = "--report report.html --threshold 0.3 --prior 0.25 --processes 1".split()
    command = [Path(sys.executable).with_name("spacy-satire"), "score", "feed.jsonl", *options]
    assert subprocess.run(command, cwd=folder, capture_output=True).returncode == 1  # one has no text
    return folder / "report.html"
