import os
import queue
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import psutil
import pytest

from tablegames.simulation.background import background_processes
from tablegames.simulation.steps import STEP_SECONDS, a_short_while
from tablegames_widgets.labs import workers
from tablegames_widgets.labs.workers import Workers
from tablegames_widgets.registry import FIRST_PLAYTEST, OWN_LABS
from tablegames_widgets.web.visit import Follower
from tests.labs.coins import COINS, Settings, toss

PATIENCE = 60


class Held:
    """One worker, whose steps wait to be let go. Each job is known by its bend."""

    def __init__(self):
        self.seconds = {}
        """What a step takes, for the bends that take any time."""
        self.workers = Workers(1, clock=lambda: sum(self.seconds.get(n, 0) for n in self.steps))
        self.kind = replace(COINS, sharpen=self._sharpen)
        self.steps = []
        self._begun, self._go = queue.Queue(), threading.Event()

    def _sharpen(self, settings, so_far):
        self.steps.append(settings.bend)
        self._begun.put(None)
        assert self._go.wait(PATIENCE)
        return toss(settings, so_far)

    def ask(self, owner, *bends, tosses=30):
        jobs = [self.workers.job(self.kind, Settings(bend, tosses)) for bend in bends]
        self.workers.ask(owner, jobs)
        if not self.steps:
            self._begun.get(timeout=PATIENCE)
        return jobs[0]

    def let_go(self, *jobs):
        self._go.set()
        assert all(self.workers.wait(job, PATIENCE) for job in jobs)
        return self.steps


@pytest.fixture
def held(monkeypatch):
    monkeypatch.setattr(workers, "UNWATCHED_SECONDS", PATIENCE)
    return Held()


def test_everyone_has_a_first_picture_before_anyone_has_a_second_and_then_they_take_turns(held):
    jobs = held.ask("Ada", 1), held.ask("Ben", 2), held.ask("Cy", 3)
    assert held.let_go(*jobs) == [1, 2, 3] * 3


def test_only_an_owners_latest_request_counts(held):
    for bend in range(1, 10):
        latest = held.ask("Ada", bend)
    assert held.let_go(latest) == [1, 9, 9, 9]


def test_a_pinned_result_earns_its_owner_no_more_turns(held):
    jobs = held.ask("Ada", 1, 2), held.ask("Ben", 3, tosses=60)
    after_first_pictures = held.let_go(*jobs)[3:11]
    assert after_first_pictures.count(3) == 4


def test_slow_steps_earn_their_owner_no_more_time(held):
    held.seconds = {1: 1, 2: 1 / 16}
    jobs = held.ask("Ada", 1, tosses=100), held.ask("Ben", 2, tosses=640)
    steps = held.let_go(*jobs)
    while_both_waited = steps[: len(steps) - steps[::-1].index(2)]
    assert while_both_waited.count(2) == 64
    assert while_both_waited.count(1) in (4, 5)


def test_first_pictures_without_end_do_not_stop_the_others_sharpening(held):
    held.seconds = dict.fromkeys(range(2, 20), 1)
    ben = held.ask("Ben", 1, tosses=100)
    held.ask("Ada", *range(2, 20), tosses=10)
    assert held.let_go(ben)[:14].count(1) == 10


def test_equal_settings_are_worked_out_once(held):
    jobs = [held.ask(f"Pupil {number}", 1) for number in range(30)]
    held.let_go(*jobs)
    assert held.ask("Latecomer", 1).run.over
    assert held.steps == [1, 1, 1]


def test_work_stops_unless_a_page_follows_it(held, monkeypatch):
    class Page:
        topics = frozenset()

    unwatched, watched = held.ask("Ada", 1), held.ask("Ben", 2)
    follower, page = Follower(), Page()
    follower.follow(page, {watched.topic})
    monkeypatch.setattr(workers, "UNWATCHED_SECONDS", 0)
    assert held.let_go(watched) == [1, 2, 2, 2]
    assert not unwatched.run.over


def test_a_page_hears_of_the_first_picture_and_the_last_but_not_of_every_one(held, monkeypatch):
    monkeypatch.setattr(workers, "PICTURE_SECONDS", PATIENCE)
    heard = []
    monkeypatch.setattr(workers.pulses, "pulse", heard.append)
    job = held.ask("Ada", 1, tosses=1000)
    assert len(held.let_go(job)) == 100
    assert heard.count(job.topic) == 2


def test_the_cache_forgets_what_was_asked_for_longest_ago(held, monkeypatch):
    monkeypatch.setattr(workers, "CACHE_BYTES", 2500)
    for bend in (1, 2, 3):
        held.let_go(held.ask("Ada", bend, tosses=1000))
    remembered = [held.workers.job(held.kind, Settings(bend, 1000)).run.over for bend in (3, 2, 1)]
    assert remembered == [True, True, False]


def test_large_results_do_not_push_out_small_ones_that_were_slow_to_find(held, monkeypatch):
    monkeypatch.setattr(workers, "CACHE_BYTES", 2500)
    monkeypatch.setattr(workers, "CACHE_JOBS", 10)
    held.let_go(held.ask("Ada", 0))
    for bend in range(1, 6):
        held.let_go(held.ask("Ben", bend, tosses=1000))
    assert held.ask("Ada", 0).run.over
    assert held.steps.count(0) == 3


def test_a_fault_is_put_in_words_and_can_be_tried_again():
    faults = [ZeroDivisionError("no coins")]

    def sharpen(settings, so_far):
        if faults:
            raise faults.pop()
        return toss(settings, so_far)

    queue = Workers(1)
    job = queue.job(replace(COINS, sharpen=sharpen), Settings())
    queue.ask("Ada", [job])
    queue.wait(job, PATIENCE)
    assert job.run.failure == "Something went wrong while working this out: no coins"
    queue.retry(job)
    queue.ask("Ada", [job])
    queue.wait(job, PATIENCE)
    assert job.run.progress == 1


def test_a_short_while_ends_when_its_time_is_up_but_never_before_the_first():
    ticks = iter([0, 0.4 * STEP_SECONDS, 0.8 * STEP_SECONDS, 1.2 * STEP_SECONDS])
    assert list(a_short_while(5, 100, lambda: next(ticks))) == [5, 6, 7]
    ticks = iter([0, 99])
    assert list(a_short_while(5, 100, lambda: next(ticks))) == [5]


@pytest.mark.slow
def test_a_process_that_is_killed_is_reported_and_replaced(monkeypatch):
    monkeypatch.setattr(workers, "UNWATCHED_SECONDS", PATIENCE)
    first = background_processes(1)
    pools = [background_processes(1), first]
    psutil.Process(first.submit(os.getpid).result()).kill()
    queue = Workers(1, lambda size: pools.pop())
    job = queue.job(COINS, Settings(bend=100))
    for outcome in ("The computer stopped this work", "30 heads in 30"):
        queue.retry(job)
        queue.ask("Ada", [job])
        queue.wait(job, PATIENCE)
        assert outcome in (job.run.failure or job.run.summary.headline)


@pytest.mark.slow
def test_a_process_ends_with_a_parent_that_is_killed():
    script = (
        "import os; from tablegames.simulation.background import background_processes;"
        "pool = background_processes(1);"
        "print(pool.submit(os.getpid).result(), flush=True); input()"
    )
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as parent:
        assert int(parent.stdout.readline()) != parent.pid
        parent.kill()
        # The child holds the other end of these pipes for as long as it lives.
        parent.communicate(timeout=PATIENCE)


def test_a_first_picture_does_not_wait_for_a_long_step(monkeypatch):
    monkeypatch.setattr(workers, "UNWATCHED_SECONDS", PATIENCE)
    begun, go = threading.Event(), threading.Event()

    def sharpen(settings, so_far):
        if so_far:
            begun.set()
            go.wait(PATIENCE)
        return toss(settings, so_far)

    queue, kind = Workers(1), replace(COINS, sharpen=sharpen)
    queue.ask("Ada", [long := queue.job(kind, Settings(bend=1))])
    begun.wait(PATIENCE)
    queue.ask("Ben", [short := queue.job(kind, Settings(tosses=10))])
    queue.wait(short, PATIENCE)
    assert (short.run.progress, long.run.progress) == (1, 1 / 3)
    go.set()


def test_work_that_is_asked_for_while_python_exits_is_dropped_without_a_word(caplog, monkeypatch):
    closed = ThreadPoolExecutor(1)
    closed.shutdown()  # As every executor is, before the threads that use it have ended.
    queue = Workers(1, lambda size: closed)
    queue.ask("Ada", [job := queue.job(COINS, Settings())])
    assert queue.wait(job, PATIENCE)
    monkeypatch.setattr(workers, "background_threads", lambda count: closed)
    queue = Workers(1)
    queue.ask("Ada", [queue.job(COINS, Settings())])
    assert not caplog.records


FIRST_STEPS = """
import sys
from tablegames_widgets.registry import LABS
kind = LABS[sys.argv[1]]
starts = [brief.start for brief in kind.briefs()]
kind.load()
before = set(sys.modules)
for start in starts:
    kind.summary(start, kind.sharpen(start, kind.sharpen(start, None)))
print(*sorted(name for name in set(sys.modules) - before if name.startswith("tablegames")))
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    "lab",
    [*(name for name, kind in OWN_LABS.items() if not kind.in_processes), FIRST_PLAYTEST.name],
)
def test_a_lab_leaves_only_the_kernel_for_the_threads_to_import(lab):
    command = [sys.executable, "-c", FIRST_STEPS, lab]
    late = subprocess.check_output(command, text=True).split()
    # Numba takes too long for the event loop. One module lets it in, so threads wait their turn.
    assert not [name for name in late if not name.startswith("tablegames.leader.simulator.")]
