from tablegames.engine import Value
from tablegames.mechanics.chronicle import Line, say


class Story(Value):
    title: str
    chronicle: tuple[Line, ...] = ()


def test_a_line_is_added_and_nothing_else_changes():
    assert say(Story("Tag"), "s1", "tags", "s2") == Story("Tag", (Line("s1", "tags", "s2"),))


def test_only_the_last_48_lines_are_kept():
    story = Story("Counting")
    for number in range(60):
        story = say(story, "s1", str(number))
    assert [int(line.words) for line in story.chronicle] == list(range(12, 60))
