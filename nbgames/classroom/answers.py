"""One pupil's answers to one sheet, and the file in which they are handed in."""

import secrets
import time
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import Any

from nbgames.classroom.function_questions import LONGEST_SOURCE, Function
from nbgames.classroom.names import clean_name, in_file_name
from nbgames.classroom.questions import Question, Verdict
from nbgames.classroom.sheet import MOST_QUESTIONS, Sheet
from nbgames.files import stored

VERSION = 1
#: Past this many tries, the first and the latest ones are kept.
MOST_TRIES = 20

_MARKS = ("right", "wrong", "noted")


@dataclass(frozen=True)
class Try:
    """An answer as it was given, and what was made of it then."""

    text: str
    verdict: Verdict

    def marked_by(self, question: Question) -> "Try":
        """Marked afresh, so that editing a file gains nothing. A stored function is never run."""
        if isinstance(question, Function):
            return self
        verdict = question.mark(self.text)
        if verdict.mark == "unclear":
            verdict = Verdict("wrong" if question.marked else "noted", verdict.feedback)
        return Try(self.text, verdict)


@dataclass
class Response:
    """All that a pupil has done about one question."""

    tries: list[Try] = field(default_factory=list)
    hints: int = 0

    @property
    def is_right(self) -> bool:
        """Whether the latest answer is right."""
        return bool(self.tries and self.tries[-1].verdict)

    @property
    def is_right_at_once(self) -> bool:
        return bool(self.tries and self.tries[0].verdict)

    def add(self, attempt: Try) -> None:
        """Record a try. The same one again, as when a cell is run twice, is not another."""
        if self.tries and self.tries[-1] == attempt:
            return
        self.tries.append(attempt)
        del self.tries[1 : 1 + max(0, len(self.tries) - MOST_TRIES)]


@dataclass
class Answers:
    """A pupil's responses, by the questions' keys."""

    sheet: str
    name: str = ""
    responses: dict[str, Response] = field(default_factory=dict)
    #: Tells a file that was handed in again from another pupil's of the same name. Ids that
    #: agree up to a full stop are one pupil's, who began again without their earlier work.
    id: str = field(default_factory=lambda: secrets.token_hex(4))
    #: Goes up with each change.
    revision: int = 0
    #: When its file was written, in seconds since 1970, if it came from one.
    saved: float | None = None

    def __getitem__(self, key: str) -> Response:
        return self.responses.get(key) or Response()

    @property
    def pupil(self) -> tuple[str, str]:
        """What all of one pupil's files have in common."""
        return self.name.casefold(), self.id.partition(".")[0]

    def followed_by(self, later: "Answers") -> "Answers":
        """Both together, with the later tries last. It has the name and the id of these."""
        responses = {key: Response(r.tries[:], r.hints) for key, r in self.responses.items()}
        for key, response in later.responses.items():
            merged = responses.setdefault(key, Response())
            merged.hints = max(merged.hints, response.hints)
            seen = [attempt.text for attempt in merged.tries]
            again = [attempt.text for attempt in response.tries]
            if again != seen[: len(again)]:
                for attempt in response.tries[len(seen) * (again[: len(seen)] == seen) :]:
                    merged.add(attempt)
        revision = max(self.revision, later.revision)
        saved = max(filter(None, (self.saved, later.saved)), default=None)
        return Answers(self.sheet, self.name or later.name, responses, self.id, revision, saved)

    def marked_by(self, sheet: Sheet) -> "Answers":
        """These answers, with every try marked afresh."""
        for question in sheet:
            response = self[question.key]
            response.tries[:] = [attempt.marked_by(question) for attempt in response.tries]
        return self

    @property
    def file_name(self) -> str:
        return in_file_name(f"{self.name[:20]} {self.sheet}") + f"-{in_file_name(self.id)}.json"

    def content(self) -> dict[str, Any]:
        """What its file holds, as JSON's values."""
        answers = {
            key: {"hints": response.hints, "tries": list(map(_stored, response.tries))}
            for key, response in self.responses.items()
        }
        content = {"sheet": self.sheet, "name": self.name, "id": self.id, "revision": self.revision}
        if self.saved is not None:
            content["saved"] = datetime.fromtimestamp(self.saved, UTC).isoformat(timespec="seconds")
        return content | {"answers": answers}

    def text(self) -> str:
        """The file to hand in."""
        return stored.pack("answers", VERSION, replace(self, saved=time.time()).content())


def parse_answers(name: str, data: bytes | str, sheet: str) -> Answers:
    """The answers in a file, which must be for the sheet of this name."""
    return answers_in(name, stored.unpack("answers", VERSION, name, data), sheet)


def answers_in(name: str, content: dict[str, Any], sheet: str) -> Answers:
    """The inverse of `Answers.content`."""
    found, pupil, own_id = (stored.field(name, content, k, str) for k in ("sheet", "name", "id"))
    if found != sheet:
        raise ValueError(f"{name} holds answers to another sheet, {found[:60]!r}.")
    answers = stored.field(name, content, "answers", dict)
    try:
        if len(answers) > MOST_QUESTIONS or len(own_id) > 40 or not "".join(answers).isprintable():
            raise ValueError
        responses = {key: _response(name, entry) for key, entry in answers.items()}
        revision = stored.field(name, content, "revision", int)
        return Answers(sheet, clean_name(pupil), responses, own_id, revision, _saved(content))
    except ValueError:
        raise stored.Damaged(name) from None


def _saved(content: dict[str, Any]) -> float | None:
    """A file with no date that makes sense still has its answers."""
    with suppress(ValueError):
        when = datetime.fromisoformat(str(content.get("saved")))
        if 2000 < when.year < 3000:
            return when.timestamp()
    return None


def _stored(attempt: Try) -> dict[str, str]:
    verdict = attempt.verdict
    mistake = {"mistake": verdict.mistake} if verdict.mistake else {}
    return {"answer": attempt.text, "mark": verdict.mark, **mistake}


def _response(name: str, entry: object) -> Response:
    hints, tries = stored.field(name, entry, "hints", int), stored.field(name, entry, "tries", list)
    if not 0 <= hints <= 1000 or len(tries) > MOST_TRIES:
        raise ValueError
    return Response([_try(name, attempt) for attempt in tries], hints)


def _try(name: str, entry: dict[str, object]) -> Try:
    text, mark = stored.field(name, entry, "answer", str), stored.field(name, entry, "mark", str)
    mistake = stored.field(name, {"mistake": ""} | entry, "mistake", str)
    if mark not in _MARKS or max(len(text), len(mistake)) > LONGEST_SOURCE:
        raise ValueError
    return Try(text, Verdict(mark, mistake, mistake))  # type: ignore[arg-type]
