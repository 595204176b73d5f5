"""A pupil's work on a sheet. It belongs to the kernel, so running a cell again loses nothing."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import RLock
from typing import Protocol
from weakref import WeakSet

from nbgames.classroom.answers import Answers, Response, Try, parse_answers
from nbgames.classroom.folders import as_path, write_into
from nbgames.classroom.names import clean_name
from nbgames.classroom.questions import LONGEST_ANSWER, Choice, Question, Verdict
from nbgames.classroom.sheet import Sheet
from nbgames.files import atomic, grids


class Watcher(Protocol):
    def _hear(self, key: str | None) -> None:
        """The response to one question has changed; with "", the name; with None, anything."""


class Work:
    """Takes answers, and tells those who show them."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.answers = Answers(sheet.name)
        #: What stands in a question's box and has not been sent, by the question's key.
        self.drafts: dict[str, str] = {}
        self.watchers: WeakSet[Watcher] = WeakSet()
        self.lock = RLock()
        self._file: Path | None = None

    def answer(self, question: Question, answer: object) -> Verdict | None:
        """Record a try. If it is not one, return what to say about it instead."""
        verdict = question.mark(answer)
        is_settled = isinstance(question, Choice) and self.answers[question.key].is_right
        if verdict.mark == "unclear" or (is_settled and not verdict):
            return verdict
        text = question._written(answer).encode("utf-8", "replace").decode()
        with self._changing(question.key):
            self.drafts.pop(question.key, None)
            self._response(question).add(Try(text, verdict))
        return None

    def draft(self, question: Question, text: str) -> None:
        self.drafts[question.key] = text[:LONGEST_ANSWER].encode("utf-8", "replace").decode()
        if not text:
            del self.drafts[question.key]

    def hint(self, question: Question) -> None:
        with self._changing(question.key):
            response = self._response(question)
            response.hints = min(response.hints + 1, len(question.hints))

    def rename(self, name: object) -> None:
        if (name := clean_name(name)) != self.answers.name:
            with self._changing(""):
                self.answers.name = name

    def clear(self) -> None:
        self.replace(Answers(self.sheet.name), {})

    def replace(self, answers: Answers, drafts: dict[str, str]) -> None:
        with self._changing(None):
            self.answers, self.drafts = answers.marked_by(self.sheet), drafts

    def take_up(self, name: str, data: bytes) -> None:
        """Go on from a saved file. What has been answered here since is kept, as later tries."""
        saved = parse_answers(name, data, self.sheet.name)
        if saved.id != self.answers.id:
            self.replace(saved.followed_by(self.answers), self.drafts)
        elif saved.revision > self.answers.revision:
            self.replace(saved, self.drafts)

    def keep_in(self, file: str | os.PathLike[str]) -> None:
        """Take up what this file holds, and write every change to it."""
        path = as_path(file)
        if path != self._file and path.exists():
            self.take_up(path.name, grids.read_bytes(path))
        self._file = path

    def handed_in(self) -> tuple[str, str]:
        """The name and the text of the file to hand in."""
        if not self.answers.name:
            raise ValueError("Give your name first, so that your teacher knows whose work this is.")
        return self.answers.file_name, self.answers.text()

    def hand_in(self, folder: str | os.PathLike[str], cure: str) -> Path:
        return write_into(folder, *self.handed_in(), cure=cure)

    def _response(self, question: Question) -> Response:
        return self.answers.responses.setdefault(question.key, Response())

    @contextmanager
    def _changing(self, key: str | None) -> Iterator[None]:
        with self.lock:
            yield
            # By the clock, so that work on a reopened old file outranks what came between.
            self.answers.revision = max(self.answers.revision + 1, time.time_ns() // 10**6)
            for watcher in list(self.watchers):
                watcher._hear(key)
            if self._file:
                atomic.write_text(self._file, self.answers.text())


_WORK: dict[str, Work] = {}


def work_on(sheet: Sheet) -> Work:
    """The work done so far on the sheet of this name. An edited sheet marks it afresh."""
    work = _WORK.setdefault(sheet.name, Work(sheet))
    if work.sheet is not sheet:
        work.sheet = sheet
        work.answers.marked_by(sheet)
    return work
