"""How a page gets a result: it asks the queue, shows progress, and reruns when there is news.

A `name` stands for one place on the page. Asking for something else there cancels the old work.
"""

import time
from collections.abc import Sequence
from typing import Any, TypeVar

import streamlit as st

from embedlab.corpus.io.notices import UnusedOption
from embedlab.jobs.request import Priority, Status, job_name
from embedlab.tabular.text_column import AmbiguousColumn
from embedlab.tasks.plan import Done
from embedlab.tasks.task import Task
from embedlab.ui import polls, state
from embedlab.ui.server.launch import job_queue, tab, visitor
from embedlab.ui.server.page_lock import is_crowded, page_lock
from embedlab.ui.widgets.text import problem, small

Result = TypeVar("Result")

POLL, SLOW_POLL, LIST_POLL, CROWDED_POLL = 0.5, 1.0, 4.0, 6.0
"""Seconds between polls: as a rule, in long work, of the sidebar's list, and in a crowd."""

FIRST_RESULTS, REDRAW_EVERY = 0.07, 5.0
"""Drawing takes time from the work. Past this share of it, charts wait so many seconds."""

LAST_RESULTS = 0.75
"""Past this share of the work, a page polls often again, to show the end without delay."""

LASTING_FROM = 120
"""Work of more seconds than this keeps running when the visitor turns to something else."""

_STOPPED, _MOST_STOPPED = "stopped", 5
"""The latest jobs that were stopped are a choice like any other, so a reload starts none again."""


class NotReady(Exception):
    """Ends a page whose progress bar is showing. The shell still finishes its own part."""


def stored(task: Task[Result]) -> Result | None:
    """The result, if it is there. This asks for no work."""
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
    """The results, if every one is there. This asks for no work."""
    if not all(task.key in job_queue().store for task in tasks):
        return None
    results = [stored(task) for task in tasks]
    return None if any(result is None for result in results) else results


def need(
    name: str, tasks: Sequence[Task[Any]], label: str, patience: float = 0.7
) -> list[Any] | None:
    """The results, if they come within `patience` seconds. Otherwise progress, and None."""
    results = all_stored(tasks)  # First, since reading is what finds a damaged result.
    slot = _ask(name, tasks, Priority.ON_SCREEN, label)
    if results is None:
        page_lock.release()
        job_queue().status(slot, patience)
        results = all_stored(tasks)
        if results is None:
            _watch(slot)
    return results


def finish(name: str, tasks: Sequence[Task[Any]]) -> None:
    """For a callback that cannot go on without them: wait for the tasks, and raise their error."""
    slot = _ask(name, tasks, Priority.ON_SCREEN)
    status = job_queue().status(slot)
    while status and status.active:
        status = job_queue().status(slot, POLL)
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
    at_once: int = 1,
) -> list[Result | None]:
    """Whichever results there are so far; the page is drawn again as more arrive.

    The work goes on when the tab closes. Unless it is `lasting`, it is replaced by the next thing
    that this tab gathers under the same name.
    """
    results = [done(task) for task in tasks]
    job = job_name(tasks)
    place = f"{name} {job}" if lasting else name
    status = job_queue().status(_slot(place))
    if status and status.stopped:  # Perhaps in another tab.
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
    slot = _ask(place, tasks, Priority.BACKGROUND, label, at_once=at_once)
    if unfinished:
        _watch(slot, redraw=True, stoppable=True)
        if failure(place):
            _halted()[name] = "The work failed before the end, so there is no verdict."
    return results


def redraw_after(tasks: Sequence[Task[Any]], done: Done) -> None:
    """Draw the page again as soon as these results are all there. This asks for no work."""
    lacking = [task for task in tasks if done(task) is None]
    if lacking:
        polls.rerun_when(lambda: all_stored(lacking) is not None)


def why_halted(name: str) -> str | None:
    """A headline for what this run has gathered under `name`, if no more of it is coming."""
    return _halted().get(name)


def expect(name: str, tasks: Sequence[Task[Any]], delay: float = 0, at_once: int = 1) -> None:
    """Ask for better results than those on screen, and draw the page again when they come."""
    slot = _ask(name, tasks, Priority.ON_SCREEN, delay=delay, at_once=at_once)
    _watch(slot, quiet=True)


def prefetch(name: str, tasks: Sequence[Task[Any]]) -> None:
    """Let idle workers make results that the visitor is likely to want next."""
    _ask(name, tasks, Priority.PREFETCH)


def in_idle_time(name: str, tasks: Sequence[Task[Result]]) -> list[Result | None]:
    """Whichever results there are. Idle workers make the rest, and the page is then drawn again."""
    results = [stored(task) for task in tasks]
    if any(result is None for result in results):
        slot = _ask(name, tasks, Priority.PREFETCH)
        _watch(slot, redraw=True, quiet=True)
    return results


def failure(name: str) -> Exception | None:
    """The error that ended the work under this name, if one did."""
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
    names = [other for other in state.all_chosen(_STOPPED) if other != job]
    if stopped:
        names.append(job)
    state.hold(_STOPPED, names[-_MOST_STOPPED:])


def _ask(
    name: str, tasks: Sequence[Task[Any]], priority: Priority, label: str = "", **how: Any
) -> str:
    slot = _slot(name)
    st.session_state.setdefault("_asked", set()).add(slot)
    job_queue().ask(visitor(), slot, tasks, priority, label=label, **how)
    return slot


def _watch(
    slot: str, *, redraw: bool = False, stoppable: bool = False, quiet: bool = False
) -> None:
    """Show a request's error or its progress, and rerun the page when it ends.

    With `redraw`, the page is also rerun as results arrive. If `quiet`, no progress is shown.
    """
    at_first = job_queue().status(slot)
    if at_first and isinstance(at_first.error, AmbiguousColumn | UnusedOption):
        return  # These are questions, which `workspace` asks.
    if at_first and at_first.error:
        problem(str(at_first.error))
        st.button("Try again", key=f"again {slot}", on_click=job_queue().withdraw, args=(slot,))
        return
    has_just_begun = at_first is not None and at_first.done < FIRST_RESULTS and not quiet
    next_redraw = time.monotonic() + (0 if has_just_begun else REDRAW_EVERY)

    def has_news() -> bool:
        status = job_queue().status(slot)
        if quiet and is_crowded():  # What is on screen will do for now.
            return False
        if at_first is None or status is None or not status.active:
            return True
        has_more = status.remaining != at_first.remaining
        return redraw and has_more and time.monotonic() >= next_redraw

    def draw() -> None:
        status = job_queue().status(slot)
        if status:
            show_progress(status, slot if stoppable else None)

    polls.rerun_when(has_news)
    if not quiet:
        is_midway = (
            redraw and at_first is not None and FIRST_RESULTS <= at_first.done < LAST_RESULTS
        )
        polls.repeat(draw, SLOW_POLL if is_midway else POLL)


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


def _show_running() -> None:
    """The visitor's sweeps and comparisons, so that one can be stopped from any page."""
    at_first = {status.job for status in job_queue().in_background(visitor())}
    if not at_first:
        return

    def some_have_ended() -> bool:
        return bool(at_first - {status.job for status in job_queue().in_background(visitor())})

    def draw() -> None:
        # With a key, the box stays open when a page with another sidebar moves it.
        with st.expander("Running", key="running", icon=":material/hourglass_top:"):
            for status in job_queue().in_background(visitor()):
                show_progress(status, f"listed {status.job}")

    polls.rerun_when(some_have_ended)  # The page may be waiting for what ended.
    polls.repeat(draw, CROWDED_POLL if is_crowded() else LIST_POLL)


def end_run() -> None:
    """Cancel what earlier runs asked for and this one did not, and watch the rest."""
    asked = st.session_state.pop("_asked", set())
    job_queue().withdraw_all_but_background(st.session_state.get("_asked before", set()) - asked)
    st.session_state["_asked before"] = asked
    with st.sidebar, st.container():
        _show_running()
        polls.end_run(CROWDED_POLL if is_crowded() else SLOW_POLL)
