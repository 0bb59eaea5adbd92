"""A lesson's predictions and exercises, and how far one pupil has got."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from tablegames.engine import Refusal

from .answers import is_blank, one_of, read_choice
from .feedback import Feedback
from .slips import explain_slips


class Hint(Refusal):
    """An answer that makes sense, but is wrong. It says what to try, and not what to write."""


def hint_unless(condition: object, hint: str) -> None:
    if not condition:
        raise Hint(hint)


Exercise = Callable[[object], str]
"""Says why an answer is right, or raises a `Hint`."""


@dataclass(frozen=True)
class Prediction:
    choices: tuple[str, ...]
    find_out: Callable[[], tuple[str, str]]
    """Runs the experiment: which choice came true, and why."""


class Lesson:
    """Predictions are known by letter, and exercises by number, from 1."""

    def __init__(
        self, predictions: Mapping[str, Prediction], exercises: tuple[Exercise, ...]
    ) -> None:
        self.predictions = predictions
        self.exercises = dict(enumerate(exercises, start=1))
        self._predicted: dict[str, str] = {}
        self._solved: set[int] = set()

    def start(self) -> Feedback:
        """From now on, this notebook answers a mistake with a sentence and not a traceback."""
        explain_slips()
        return Feedback(
            "news",
            "Ready",
            f"There are {len(self.predictions)} predictions and {len(self.exercises)} exercises. "
            "Wherever you see three dots, put your answer in their place and run the cell.",
        )

    def predict(self, letter: str, answer: object = ...) -> Feedback:
        choices = self._prediction(letter).choices
        if is_blank(answer):
            return Feedback("waiting", "Your prediction", f"Choose {one_of(choices)}.")
        try:
            self._predicted[letter] = choice = read_choice(answer, choices)
        except Refusal as refusal:
            return Feedback("hint", "Check what you typed", str(refusal))
        return Feedback("news", "Noted", f"You predict “{choice}”. Run the next cell to find out.")

    def reveal(self, letter: str) -> Feedback:
        prediction = self._prediction(letter)
        if letter not in self._predicted:
            text = f"Make prediction {letter} and run its cell. A wrong one costs nothing."
            return Feedback("waiting", "Predict first", text)
        truth, why = prediction.find_out()
        if self._predicted[letter] == truth:
            return Feedback("right", "As you predicted", why)
        text = f"You said “{self._predicted[letter]}”, and it is “{truth}”. {why}"
        return Feedback("news", "A surprise", text)

    def check(self, number: int, answer: object = ..., *more: object) -> Feedback:
        """`more` is what follows a comma, as in 16,000."""
        answer = (answer, *more) if more else answer
        if number not in self.exercises:
            raise Refusal(f"Keep the exercise's number, 1 to {len(self.exercises)}, as it was.")
        self._solved.discard(number)
        if is_blank(answer):
            text = "Put your answer in place of the three dots, and run this cell again."
            return Feedback("waiting", "Your turn", text)
        try:
            why = self.exercises[number](answer)
        except Hint as hint:
            return Feedback("hint", "Not yet", str(hint))
        except Refusal as refusal:
            return Feedback("hint", "Check what you typed", str(refusal))
        self._solved.add(number)
        return Feedback("right", "Right", why)

    def progress(self) -> Feedback:
        left = [f"prediction {key}" for key in self.predictions if key not in self._predicted]
        left += [f"exercise {key}" for key in self.exercises if key not in self._solved]
        if not left:
            return Feedback("right", "All done", "Every prediction made, every exercise solved.")
        heading = f"{len(self._solved)} of {len(self.exercises)} exercises solved"
        return Feedback("news", heading, f"Still to do: {', '.join(left)}.")

    def _prediction(self, letter: str) -> Prediction:
        if letter not in self.predictions:
            raise Refusal(f"Keep the prediction's letter: {one_of(list(self.predictions))}.")
        return self.predictions[letter]
