"""How a command ends: its notices, its last message and its exit status."""

import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

import typer

from spacy_satire.files.article import InputError

from .pool import WorkerKilled
from .task import UsageError
from .terminal import say

SOME_FAILED, NOT_STARTED, STOPPED, INTERRUPTED = 1, 2, 3, 130


@contextmanager
def explaining_stops(can_resume: bool = False) -> Iterator[None]:
    resume = " Repeat the command to resume." if can_resume else ""
    logger, notices = logging.getLogger("spacy_satire"), _Notices()
    logger.addHandler(notices)
    try:
        yield
    except (UsageError, InputError) as error:
        _stop(str(error), NOT_STARTED)
    except BrokenPipeError:  # as under `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise typer.Exit(STOPPED) from None
    except OSError as error:
        _stop(f"Stopped: {error}.{resume}", STOPPED)
    except WorkerKilled:
        _stop(
            f"Stopped: workers die as they start, perhaps for lack of memory. Try fewer --processes.{resume}", STOPPED
        )
    except KeyboardInterrupt:
        _stop(f"Interrupted.{resume}", INTERRUPTED)
    finally:
        logger.removeHandler(notices)


def _stop(message: str, status: int) -> NoReturn:
    say(message, "red")
    raise typer.Exit(status)


class _Notices(logging.Handler):
    """Says each thing once, though the files are read twice: to count and to score."""

    def __init__(self) -> None:
        super().__init__()
        self.said: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        if (message := record.getMessage()) not in self.said:
            self.said.add(message)
            say(message, "yellow")
