"""The way through the lesson: which step is shown, and the buttons that lead on."""

from pathlib import Path

import streamlit as st

from embedlab.errors import EmbedlabError
from embedlab.ui import jobs, state
from embedlab.ui.learn import worksheets
from embedlab.ui.learn.question import ask
from embedlab.ui.learn.steps import STEPS
from embedlab.ui.widgets import text

_ORDER = list(STEPS)
_ASIDES = {worksheets.TEACHER: worksheets.for_teacher, worksheets.STUDENT: worksheets.for_student}
"""What a link's `step` can name besides the steps."""

# The script runs again only when its text changes, which is when the step does.
_TO_THE_TOP = """<span class="lesson-script"></span>
<script>/* {step} */ document.querySelector("[data-testid=stMain]")?.scrollTo(0, 0)</script>"""


def choose_step() -> str:
    """The step is always in the link, so that the browser's Back button can return to it."""
    st.html(Path(__file__).with_name("lesson.css"))
    step = state.chosen("step", "1").strip().lower()
    if step not in STEPS and step not in _ASIDES:
        state.refuse(f"The lesson has no step “{step[:20]}”. Here is step 1.")
        step = "1"
    if state.all_chosen("step") != [step]:
        state.hold("step", step)
    if step != worksheets.STUDENT:
        _buttons(
            "Step", [key for key in STEPS if key.isdigit()], step[0] if step in STEPS else None
        )
    if step in STEPS and not worksheets.is_student():
        st.button(
            "Worksheets",
            on_click=_go,
            args=(worksheets.TEACHER,),
            help="For teachers: homework with different numbers for each student, and its key.",
            type="tertiary",
            icon=":material/assignment:",
        )
    return step


def teach(step: str) -> None:
    st.html(_TO_THE_TOP.format(step=step), unsafe_allow_javascript=True)
    if step in _ASIDES:
        with st.container(key=f"lesson_{step}"):
            _ASIDES[step]()
        st.button("Go to the lesson", on_click=_go, args=(_ORDER[0],))
        return
    with st.container(horizontal=True, vertical_alignment="center", key="lesson_heading"):
        st.subheader(STEPS[step].title, anchor=False)
        if len(parts := [key for key in STEPS if key[0] == step[0]]) > 1:
            _buttons("Part", parts, step)
    with st.container(key=f"lesson_{step}", gap="xsmall"):
        try:
            ask(STEPS[step].show())
        except jobs.NotReady:
            pass
        except EmbedlabError as error:  # Caught here, so that the way on stays open.
            text.problem(str(error))
    place = _ORDER.index(step)
    with st.container(horizontal=True, vertical_alignment="center"):
        if place > 0:
            st.button("Back", on_click=_go, args=(_ORDER[place - 1],))
        if following := _ORDER[place + 1 : place + 2]:
            label = f"Next: {STEPS[following[0]].title}"
            st.button(label, on_click=_go, args=following, type="primary")
        else:
            state.page_link("tune", "Now find the best λ: Tune λ")


def _buttons(label: str, steps: list[str], chosen: str | None) -> None:
    st.segmented_control(
        label,
        steps,
        default=chosen,
        required=True,
        format_func=lambda step: f"{step} {STEPS[step].name}",
        label_visibility="collapsed",
        **state.bound(f"lesson {label} {steps[0]}", chosen, _go),
    )


def _go(step: str) -> None:
    state.choose("step", step)
