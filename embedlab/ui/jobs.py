"""How a page gets a result: it asks the queue, shows progress, and reruns when there is news.

A `name` stands for one place on the page. Asking for something else there cancels the old work.
"""

import time
from collections.abc import Sequence
from typing import Any, TypeVar

import streamlit as st

from embedlab.corpus.io.notices import UnusedOption
from embedlab.jobs.request import Status, Urgency, job_name
from embedlab.tabular.text_column import AmbiguousColumn
from embedlab.tasks.plan import Done
from embedlab.tasks.task import Task
from embedlab.ui import state
from embedlab.ui.server.launch import job_queue, tab, visitor
from embedlab.ui.server.page_lock import give_way, is_crowded
from embedlab.ui.widgets.text import problem, small

Result = TypeVar("Result")

POLL, LIST_POLL, CROWDED_POLL = 0.5, 1.5, 6.0
REDRAW_EVERY = 3.0
"""Drawing charts takes time from the work, so only the first results are drawn at once."""

LASTING_FROM = 120
"""Work of more seconds than this keeps running when the visitor turns to something else."""

_STOPPED, _MOST_STOPPED = "stopped", 5
"""The latest jobs that were stopped are a choice like any other, so a reload starts none again."""


class NotReady(Exception):
    """Ends a page whose progress bar is showing. The shell still finishes its own part."""


def stored(task: Task[Result]) -> Result | None:
    return job_queue().store.get(task.key, task.kind)


def snapshot() -> Done:
    """Looks each result up once, so that all parts of a page see the work at the same point."""
    found: dict[str, Any] = {}

    def done(task: Task[Any]) -> Any:
        if task.key not in found:
            found[task.key] = stored(task)
        return found[task.key]

    return done


def all_stored(tasks: Sequence[Task[Any]]) -> list[Any] | None:
    if not all(task.key in job_queue().store for task in tasks):
        return None
    results = [stored(task) for task in tasks]
    return None if any(result is None for result in results) else results


def need(
    name: str, tasks: Sequence[Task[Any]], label: str, patience: float = 0.7
) -> list[Any] | None:
    """The results, if they come within `patience` seconds. Otherwise progress, and None."""
    results = all_stored(tasks)  # First, since reading is what finds a damaged result.
    slot = _ask(name, tasks, Urgency.NOW, label)
    if results is None:
        give_way()
        job_queue().status(slot, patience)
        if (results := all_stored(tasks)) is None:
            _follow(slot, redraw=False)
    return results


def finish(name: str, tasks: Sequence[Task[Any]]) -> None:
    """For a callback that cannot go on without them: wait for the tasks, and raise their error."""
    slot = _ask(name, tasks, Urgency.NOW, "")
    while (status := job_queue().status(slot, POLL)) and status.active:
        pass
    job_queue().withdraw(slot)
    if status and status.error:
        raise status.error


def gather(
    name: str,
    tasks: Sequence[Task[Result]],
    label: str,
    *,
    lasting: bool = False,
    done: Done = stored,
) -> list[Result | None]:
    """Whichever results there are so far; the page is drawn again as more arrive.

    The work goes on when the tab closes. Unless it is `lasting`, it gives way to the next thing
    that this tab gathers under the same name.
    """
    results = [done(task) for task in tasks]
    job = job_name(tasks)
    place = f"{name} {job}" if lasting else name
    if (status := job_queue().status(_slot(place))) and status.stopped:  # Perhaps in another tab.
        _mark_stopped(status.job, True)
    _halted().pop(name, None)
    unfinished = any(result is None for result in results)
    if unfinished and job in state.all_chosen(_STOPPED):
        job_queue().withdraw(_slot(place))
        _halted()[name] = "Stopped before the end, so there is no verdict. Press Resume to go on."
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button("Resume", key=f"resume {name}", on_click=_mark_stopped, args=(job, False))
            small("Stopped. What was finished is stored.")
        return results
    _mark_stopped(job, False)
    slot = _ask(place, tasks, Urgency.KEEP, label)
    if unfinished:
        _follow(slot, redraw=True, stoppable=True)
        if failure(place):
            _halted()[name] = "The work failed before the end, so there is no verdict."
    return results


def why_halted(name: str) -> str | None:
    """A headline for what this run has gathered under `name`, if no more of it is coming."""
    return _halted().get(name)


def expect(name: str, tasks: Sequence[Task[Any]], delay: float = 0) -> None:
    """Ask for better results than those on screen, and draw the page again when they come."""
    _follow(_ask(name, tasks, Urgency.NOW, "", delay), redraw=False, quiet=True)


def prefetch(name: str, tasks: Sequence[Task[Any]]) -> None:
    _ask(name, tasks, Urgency.SPARE, "")


def in_idle_time(name: str, tasks: Sequence[Task[Result]]) -> list[Result | None]:
    """Whichever results there are. Idle workers make the rest, and the page is then drawn again."""
    results = [stored(task) for task in tasks]
    if any(result is None for result in results):
        _follow(_ask(name, tasks, Urgency.SPARE, ""), redraw=True, quiet=True)
    return results


def drop_the_rest() -> None:
    """At the end of a run: cancel what earlier runs asked for and this one did not."""
    asked = st.session_state.pop("_asked", set())
    job_queue().withdraw_unkept(st.session_state.get("_asked before", set()) - asked)
    st.session_state["_asked before"] = asked


def failure(name: str) -> Exception | None:
    status = job_queue().status(_slot(name))
    return status.error if status else None


def _slot(name: str) -> str:
    return f"{tab()} {name}"


def _halted() -> dict[str, str]:
    return st.session_state.setdefault("_halted", {})


def _stop(job: str) -> None:
    job_queue().stop(visitor(), job)
    _mark_stopped(job, True)


def _mark_stopped(job: str, stopped: bool) -> None:
    others = [each for each in state.all_chosen(_STOPPED) if each != job]
    state.hold(_STOPPED, (others + [job] * stopped)[-_MOST_STOPPED:])


def _ask(
    name: str, tasks: Sequence[Task[Any]], urgency: Urgency, label: str, delay: float = 0
) -> str:
    slot = _slot(name)
    st.session_state.setdefault("_asked", set()).add(slot)
    job_queue().ask(visitor(), slot, tasks, urgency, label=label, delay=delay)
    return slot


def _follow(slot: str, *, redraw: bool, stoppable: bool = False, quiet: bool = False) -> None:
    status = job_queue().status(slot)
    if status and isinstance(status.error, AmbiguousColumn | UnusedOption):
        return  # These are questions, which `workspace` asks.
    if status and status.error:
        problem(str(status.error))
        st.button("Try again", key=f"again {slot}", on_click=job_queue().withdraw, args=(slot,))
        return
    drawn, started = status.remaining if status else 0, time.monotonic()
    early = status is not None and status.done < 0.07 and not quiet
    polls = iter([False])  # The first call is part of this run, and must let the page finish.

    @st.fragment(run_every=CROWDED_POLL if quiet and is_crowded() else POLL)
    def poll() -> None:
        now, later = job_queue().status(slot), next(polls, True)
        due = redraw and (early or time.monotonic() > started + REDRAW_EVERY)
        if quiet and is_crowded():  # What is on screen will do for now.
            return
        if later and (now is None or not now.active or (due and now.remaining != drawn)):
            st.rerun()
        if now and not quiet:
            show_progress(now, slot if stoppable else None)

    poll()


def show_progress(status: Status, stop_key: str | None) -> None:
    doing = status.stage.lower() or "waiting for a worker"
    if status.ahead:
        doing = f"number {status.ahead + 1} in the queue"
    with st.container(horizontal=True, vertical_alignment="center"):
        with st.container(gap=None):
            small(f"{status.label}: {doing}")
            st.progress(min(status.done, 1.0))
        if stop_key:
            st.button("Stop", key=f"stop {stop_key}", on_click=_stop, args=(status.job,))


def show_running() -> None:
    """The visitor's sweeps and comparisons, so that one can be stopped from any page."""
    if not (drawn := {status.job for status in job_queue().kept(visitor())}):
        return
    polls = iter([False])  # As in `_follow`.

    @st.fragment(run_every=CROWDED_POLL if is_crowded() else LIST_POLL)
    def poll() -> None:
        running, later = job_queue().kept(visitor()), next(polls, True)
        if later and drawn - {status.job for status in running}:
            st.rerun()  # The page may be waiting for what ended, and only a rerun ends the polling.
        with st.expander("Running", icon=":material/hourglass_top:"):
            for status in running:
                show_progress(status, f"listed {status.job}")

    poll()
