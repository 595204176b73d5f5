"""A lesson's questions, in order."""

from collections.abc import Iterable, Iterator

from nbgames._checks import as_whole, did_you_mean, listed, shown
from nbgames.classroom.questions import Question, check_key

MOST_QUESTIONS = 200


class Sheet:
    """Questions that belong together. Keep it in a module, so that no cell shows the answers.

    Args:
        name: A short name, such as "two-dice". Handed-in files carry it.
        questions: Each a `Choice`, `Number`, `Probability`, `Function` or `Prediction`.
        title: The heading that pupils see.
    """

    def __init__(self, name: str, questions: Iterable[Question], *, title: str = "") -> None:
        self.name = check_key("A sheet's name", name)
        self.title = str(title) or name.replace("-", " ").capitalize()
        self._questions: dict[str, Question] = {}
        if isinstance(questions, str) or not isinstance(questions, Iterable):
            raise ValueError(
                f"A sheet's questions go in square brackets, as a list, not {shown(questions)}."
            )
        for question in questions:
            if not isinstance(question, Question):
                raise ValueError(f"A sheet holds questions, not {shown(question)}.")
            if self._questions.setdefault(question.key, question) is not question:
                raise ValueError(f"Two questions have the key {question.key!r}. Rename one.")
        if not 1 <= len(self) <= MOST_QUESTIONS:
            raise ValueError(f"A sheet has 1 to {MOST_QUESTIONS} questions, not {len(self)}.")

    def __iter__(self) -> Iterator[Question]:
        return iter(self._questions.values())

    def __len__(self) -> int:
        return len(self._questions)

    def __getitem__(self, key: str | int) -> Question:
        """The question with this key, or with this number, counting from 1."""
        if isinstance(key, str) and key in self._questions:
            return self._questions[key]
        if (number := as_whole(key)) is not None and 1 <= number <= len(self):
            return list(self)[number - 1]
        raise ValueError(
            f"This sheet has no question {shown(key)}.{did_you_mean(key, self._questions)} "
            f"It has {listed(map(repr, self._questions), 'and')}."
        )

    def number(self, key: str) -> int:
        """Which question this is, counting from 1."""
        return list(self._questions).index(key) + 1

    def verify(self) -> None:
        """Give every question its right answer and its wrong ones; raise if one is misjudged."""
        for question in self:
            where = f"In {self.name!r}, the question {question.key!r}"
            verdict = question.mark(question.right_answer())
            if verdict.mark != ("right" if question.marked else "noted"):
                raise ValueError(f"{where} refuses its own answer: {verdict.feedback}")
            verdicts = [question.mark(answer) for answer in question.wrong_answers()]
            if any(verdict.mark != "wrong" for verdict in verdicts):
                raise ValueError(f"{where} does not mark each of its wrong answers as wrong.")
            given = {verdict.mistake for verdict in verdicts}
            for _, note in question._misconceptions():
                if note not in given:
                    raise ValueError(f"{where} has two mistakes alike, and never says {note!r}")
            question.working, question._svg  # noqa: B018 Both are computed when first read.

    def worked_answers(self) -> str:
        """For the teacher, in Markdown: each answer, its working and the likely mistakes."""
        blocks = []
        for number, question in enumerate(self, 1):
            solution = question._solution()
            gap = "\n\n" if "\n" in solution else " "
            mistakes = (
                f"- **{answer}**: {note}" if answer else f"- {note}"
                for answer, note in question._misconceptions()
            )
            blocks += [f"**{number}.** {question.prompt}", f"**Answer:**{gap}{solution}"]
            blocks += [question.working, "\n".join(mistakes)]
        return "\n\n".join(filter(None, blocks)) + "\n"

    def __repr__(self) -> str:
        return f"<Sheet {self.name!r}: {', '.join(self._questions)}>"
