"""A component that kills its process, as the system does when memory runs out."""

import os
import signal
from pathlib import Path

from spacy.language import Language


@Language.component("fragile")
def fragile(doc):
    """It dies at POISON always, and at UNLUCKY until the file that is named after that word exists."""
    print("Components may print.", flush=True)
    _, _, mark = doc.text.partition("UNLUCKY ")
    is_unlucky = bool(mark) and not Path(mark).exists()
    if is_unlucky:
        Path(mark).touch()
    if is_unlucky or "POISON" in doc.text or "FRAGILE_ALWAYS" in os.environ:
        os.kill(os.getpid(), signal.SIGKILL)
    return doc
