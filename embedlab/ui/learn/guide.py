"""The way through the lesson: which step is shown, and the buttons that lead on."""

from pathlib import Path

import streamlit as st

from embedlab.errors import EmbedlabError
from embedlab.ui import text, waiting
from embedlab.ui.learn.question import ask
from embedlab.ui.learn.steps import STEPS

_ORDER = list(STEPS)
# The script runs again only when its text changes, which is when the step does.
_TO_THE_TOP = """<span class="lesson-script"></span>
<script>/* {step} */ document.querySelector("[data-testid=stMain]")?.scrollTo(0, 0)</script>"""


def choose_step() -> str:
    """The link decides, so that the browser's Back button works too."""
    st.html(Path(__file__).with_name("lesson.css"))
    step = st.query_params.get("step", st.session_state.get("_step", "1")).strip().lower()
    if step not in STEPS:
        st.session_state["_notices"].append(
            f"The lesson has no step “{step[:20]}”. Here is step 1."
        )
        step = "1"
    st.session_state["_step"] = step
    _buttons("Step", [key for key in STEPS if key.isdigit()], step[0])
    return step


def teach(step: str) -> None:
    st.html(_TO_THE_TOP.format(step=step), unsafe_allow_javascript=True)
    with st.container(horizontal=True, vertical_alignment="center", key="lesson_heading"):
        st.subheader(STEPS[step].title, anchor=False)
        if len(parts := [key for key in STEPS if key[0] == step[0]]) > 1:
            _buttons("Part", parts, step)
    with st.container(key=f"lesson_{step}", gap="xsmall"):
        try:
            ask(STEPS[step].show())
        except waiting.NotReady:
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
            st.page_link(st.session_state["_pages"]["tune"], label="Now find the best λ: Tune λ")


def _buttons(label: str, steps: list[str], chosen: str) -> None:
    key = f"_lesson_{label}_{steps[0]}"
    st.session_state[key] = chosen
    st.segmented_control(
        label,
        steps,
        required=True,
        format_func=lambda step: f"{step} {STEPS[step].name}",
        key=key,
        on_change=lambda: _go(st.session_state[key]),
        label_visibility="collapsed",
    )


def _go(step: str) -> None:
    st.query_params["step"] = step
