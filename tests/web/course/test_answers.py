"""Answers as students write them, and the hints for the usual mistakes."""

from math import log2

import pytest
from hypothesis import given
from hypothesis import strategies as st


def asking(answer, within=0, unit=""):
    return {"answer": answer, "within": within, "unit": unit, "hint": ""}


CHANCE = asking(4 / 19, 0.005)
PMI = asking(1.32, 0.05, "bits")
SHARE = asking(500 / 7, 1, "%")
TINY = asking(0.00029, 0.000029)


@pytest.fixture(scope="module")
def say(js):
    return lambda question, reply: js("input/answers", "verdict", question, reply)["message"]


@pytest.mark.parametrize(
    ("question", "replies"),
    [
        (
            CHANCE,
            ["0.21", "0,21", ".21", "4/19", " 4 / 19 ", "21%", "21 per cent", "≈ 0.21", "0.21."],
        ),
        (PMI, ["1.32 bits", "1,3 Bit", "1.32bits", "0.92 nats", "PMI = 1.32", "4/3 bits"]),
        (SHARE, ["71", "71%", "71,4 %", "5/7", "0.71", "about 71 percent"]),
        (TINY, ["3e-4", "λ = 0.0003", "2.9 × 10^-4", "2,9x10⁻⁴", "10/34,655"]),
        (asking(1.5), ["1½", "1 1/2", "3÷2", "１．５", "١٫٥"]),
        (asking(-0.5), ["−0,5", "-1/2", "-.5"]),
        (asking(1.25), ["1,250"]),
        (asking(1250), ["1,250", "1 250", "1250 pairs"]),
    ],
)
def test_an_answer_is_right_however_it_is_written(say, question, replies):
    assert [reply for reply in replies if not say(question, reply).startswith("Right")] == []


@pytest.mark.parametrize(
    ("question", "reply", "said"),
    [
        (CHANCE, "0.2", "Close, but not precise enough. Give 2 decimal places."),
        (PMI, "1", "Close, but not precise enough. Give 1 decimal place."),
        (PMI, "0.92", "That is the number in nats"),
        (PMI, "0.40", "That is the logarithm to base 10"),
        (PMI, "1.32 nats", "Not quite"),
        (CHANCE, "0", "Not quite"),
        (CHANCE, "0.5", "Not quite"),
        (CHANCE, "21", "Not quite"),
        (SHARE, "0.71%", "Not quite"),
        (asking(6), "5", "Not quite"),
        *(
            (CHANCE, reply, "Type one number")
            for reply in ("one", "1/0", "nan", "0.21 million", "1 or 2")
        ),
    ],
)
def test_any_other_reply_is_told_what_it_lacks(say, question, reply, said):
    assert say(question, reply).startswith(said)


@given(st.floats(0, 100), st.floats(1e-6, 5))
def test_rounding_as_the_hint_says_is_accepted(js, say, answer, within):
    question = asking(answer, within)
    places = int("".join(filter(str.isdigit, js("input/answers", "precision", question))) or 0)
    assert say(question, f"{answer:.{places}f}").startswith("Right")


@given(st.text("0123456789.,/ -+e^x%½²٣", max_size=12) | st.text(max_size=12))
def test_every_reply_gets_a_verdict(say, reply):
    assert say(PMI, reply).startswith(("Right", "Close", "Not quite", "Type", "That is"))


@pytest.mark.parametrize(
    ("value", "said"),
    [
        (log2(3 * 41 / (7 * 9)), "Right"),
        (log2(1 * 29 / (1 * 5)), "without smoothing"),
        (log2(3 * 29 / (1 * 5)), "forgot it in the sums"),
        (log2(3 * 29 / (7 * 9)), "forgot λ in the total"),
        (log2(3 * 31 / (3 * 7)), "not only this one"),
        (3 * 41 / (7 * 9), "PMI is its logarithm"),
        (-log2(3 * 41 / (7 * 9)), "The sign is wrong"),
    ],
)
def test_a_usual_mistake_is_named(js, say, value, said):
    question = js("steps/solutions", "pmiSolution", [[9, 15, 4], [0, 0, 1]], [1, 2], "bits", 2)
    assert said in say(question, f"{value:.2f}")
