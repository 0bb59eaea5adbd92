"""A lesson of a few steps, and devices at it."""

import re

from bs4 import BeautifulSoup

from tablegames_widgets import site
from tablegames_widgets.lessons.plans.reading import plan_of
from tablegames_widgets.lessons.taught import ClassView, Taught
from tests.labs.classes import settled
from tests.lessons.sample import teach
from tests.widgets.phones import Phone


def plan(*steps):
    named = [{"id": f"s{n}", "title": f"Step {n}"} | step for n, step in enumerate(steps, 1)]
    return plan_of({"title": "A lesson"}, named)


def in_class(*steps, names=("Ada", "Ben")):
    classroom = site.classrooms().start("9B")
    taught = teach(classroom, plan(*steps))
    phones = [Phone(classroom.register.code, name) for name in names]
    present(taught, phones)
    return taught, *phones


def present(taught, phones):
    site.store().put("presence", taught.classroom.id, [phone.pupil.id for phone in phones])


class Alone:
    """A student with no class, who is driven as a `Phone` is."""

    def __init__(self, *steps):
        self.taught = Taught.alone(plan(*steps), "test")
        self.sitting = self.taught.sitting(["alone"])

    @property
    def page(self):
        return str(self.sitting.render())

    def do(self, action, **fields):
        at = re.search(r'data-at="(.*?)"', self.page)
        self.sitting.act(action, ({"at": at[1]} if at else {}) | fields)


def words(html):
    return " ".join(BeautifulSoup(str(html), "html.parser").get_text(" ").split())


def field(html, selector, attribute="value"):
    return BeautifulSoup(str(html), "html.parser").select_one(selector)[attribute]


def finished(device):
    """Its page, once the lab has worked its result out."""
    settled(lambda: 'data-over="true"' in device.page)
    return device.page


def slot_of(taught, phone, step="s1"):
    return taught.slot([phone.pupil.id], step)


def projected(taught, step="s1", names=None):
    return ClassView(
        taught, taught.step(step), taught.names() if names is None else names
    ).picture()
