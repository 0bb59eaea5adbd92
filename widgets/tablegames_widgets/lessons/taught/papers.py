"""Each pupil's documents. They are small and apart, so a try costs the same in any class."""

from msgspec.structs import replace

from ...web.pulses import UNHURRIED
from ..steps import Step
from .keeping import Keeping
from .records import Answer, Progress, Try

_BLANK_ANSWER, _BLANK_PROGRESS = Answer(), Progress()


class Papers:
    def __init__(self, keeping: Keeping) -> None:
        self._keeping = keeping

    def topic(self, pupil_id: str) -> str:
        """It changes with all that is theirs, but for what they are typing."""
        return self._keeping.topic(f"pupils/{pupil_id}")

    def draft_topic(self, pupil_id: str, step_id: str) -> str:
        return self._keeping.topic(f"drafts/{step_id}/{pupil_id}")

    def step_topic(self, step_id: str) -> str:
        """It changes with anybody's answer to that step."""
        return UNHURRIED + self._keeping.topic(f"answers/{step_id}")

    @property
    def places_topic(self) -> str:
        """It changes when anybody goes to another step."""
        return UNHURRIED + self._keeping.topic("places")

    def progress(self, pupil_id: str) -> Progress:
        return self._keeping.get(f"pupils/{pupil_id}", Progress) or _BLANK_PROGRESS

    def update(self, pupil_id: str, **changes: object) -> None:
        with self._keeping.transaction():
            self._keeping.put(f"pupils/{pupil_id}", replace(self.progress(pupil_id), **changes))
            if "step" in changes:
                self._keeping.store.touch(self.places_topic)

    def answer(self, pupil_id: str, step_id: str) -> Answer:
        return self._keeping.get(f"answers/{step_id}/{pupil_id}", Answer) or _BLANK_ANSWER

    def keep_answer(self, pupil_id: str, step_id: str, answer: Answer, **progress: object) -> None:
        with self._keeping.transaction():
            self._keeping.put(f"answers/{step_id}/{pupil_id}", answer)
            self.update(pupil_id, **progress)
            self._keeping.store.touch(self.step_topic(step_id))

    def draft(self, pupil_id: str, step_id: str) -> str | None:
        return self._keeping.get(f"drafts/{step_id}/{pupil_id}", str)

    def keep_draft(self, pupil_id: str, step_id: str, text: str) -> None:
        if text != self.draft(pupil_id, step_id):
            self._keeping.put(f"drafts/{step_id}/{pupil_id}", text)

    def mark_again(self, old: Step, new: Step) -> None:
        """After an edit, which may have corrected the key or reworded a choice."""
        for name in self._keeping.names(f"answers/{new.id}/"):
            pupil_id = name.rpartition("/")[2]
            answer = self.answer(pupil_id, new.id)
            tries = tuple(_marked_again(each, old, new) for each in answer.tries)
            if tries != answer.tries:
                self.keep_answer(pupil_id, new.id, replace(answer, tries=tries))


def _marked_again(made: Try, old: Step, new: Step) -> Try:
    value = new.carried(old, made.value)
    if value is None:
        return made
    verdict = new.judge(value)
    verdict = made.verdict if verdict.mood == "checking" else verdict
    return replace(made, value=value, words=new.words(value), verdict=verdict)
