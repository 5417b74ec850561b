"""A choice is the same in its control, in the session and in the link."""

import pytest
import streamlit as st
from streamlit.testing.v1 import AppTest

from embedlab.ui import state
from embedlab.ui.state import link


def page():
    import streamlit as st

    from embedlab.ui import state

    state.begin_run()
    fruits = st.session_state.get("fruits", ["apple", "pear", "plum"])
    st.session_state["shown"] = {
        "fruit": state.one_of(
            st.selectbox, "Fruit", "fruit", fruits, "apple", then=lambda: state.choose("note", None)
        ),
        "share": state.option("share", ["0", "0.001", "0.00268", "1"], "0"),
        "sets": state.several("Sets", "sets", {name: name for name in ("MEN", "RW")}, ["RW"]),
        "note": state.text(st.text_input, "Note", "note"),
        "both": state.toggle("Both", "both"),
        "seen": state.span("Seen", "seen", [1, 5, 10], (1, 10)),
    }
    st.button("Plum", on_click=state.choose, args=("fruit", "plum"))
    st.session_state["notices"] = state.end_run()


DEFAULTS = {"fruit": "apple", "share": "0", "sets": ["RW"], "note": "", "both": False}
DEFAULTS["seen"] = (1, 10)


def opened(query):
    app = AppTest.from_function(page, default_timeout=120)
    app.query_params.update(query)
    app.run()
    assert not app.exception
    return app


def shown(app):
    """What is not at its default."""
    return {name: v for name, v in app.session_state["shown"].items() if v != DEFAULTS[name]}


def query(app):
    return {name: v if isinstance(v, list) else [v] for name, v in app.query_params.items()}


def test_the_link_of_a_changed_page_opens_the_same_page():
    app = opened({})
    assert shown(app) == query(app) == {}
    app.selectbox[0].select("pear").run()
    app.multiselect[0].select("MEN").run()
    app.text_input[0].set_value("ħobż & ilma").run()
    app.toggle[0].set_value(True).run()
    app.select_slider[0].set_range(5, 10).run()
    assert query(app) == {
        "fruit": ["pear"],
        "sets": ["RW", "MEN"],
        "note": ["ħobż & ilma"],
        "both": ["true"],
        "seen": ["5", "10"],
    }
    again = opened(query(app))
    assert shown(again) == shown(app) and len(shown(app)) == 5
    assert again.session_state["notices"] == []


def test_a_choice_at_its_default_leaves_the_link():
    app = opened({"fruit": "pear", "both": "true"})
    app.selectbox[0].select("apple").run()
    assert query(app) == {"both": ["true"]}


def test_an_emptied_box_stays_empty_though_it_has_a_default():
    app = opened({})
    app.multiselect[0].unselect("RW").run()
    assert app.session_state["_chosen"] == {"sets": [""]}
    assert shown(app.run()) == {"sets": []}


@pytest.mark.parametrize(
    ("asked", "expected"),
    [
        ({"fruit": "PEAR"}, {"fruit": "pear"}),
        ({"fruit": ["plum", "pear"]}, {"fruit": "pear"}),
        ({"share": "1e-3"}, {"share": "0.001"}),
        ({"share": "0.0026827"}, {"share": "0.00268"}),
        ({"share": "1.0"}, {"share": "1"}),
        ({"both": "True"}, {"both": True}),
        ({"seen": ["10", "5"]}, {"seen": (5, 10)}),
        ({"sets": ["men", "MEN"]}, {"sets": ["MEN"]}),
    ],
)
def test_a_link_typed_by_hand_is_understood(asked, expected):
    app = opened(asked)
    assert shown(app) == expected
    assert app.session_state["notices"] == []


@pytest.mark.parametrize(
    ("asked", "left", "said"),
    [
        ({"fruit": "fig"}, {}, "fruit = “fig”, which is not available here, so the default"),
        ({"seen": "5"}, {}, "seen = “5”"),
        ({"sets": ["MEN", "x"]}, {"sets": ["MEN"]}, "sets = “x”, which is not available here"),
        ({"note.z": "eN"}, {}, "its “note” is lost"),
    ],
)
def test_what_a_link_cannot_have_is_said_until_the_visitor_chooses(asked, left, said):
    app = opened(asked)
    assert shown(app) == query(app) == left
    [notice] = app.run().session_state["notices"]
    assert said in notice
    assert app.toggle[0].set_value(True).run().session_state["notices"] == []


def test_a_choice_that_goes_stale_later_is_dropped_in_silence():
    app = opened({"fruit": "plum"})
    app.toggle[0].set_value(True).run()
    app.session_state["fruits"] = ["apple", "pear"]
    assert query(app.run()) == {"both": ["true"]}
    assert app.session_state["notices"] == []


def test_an_old_address_does_not_undo_choices_but_a_link_of_ours_makes_them():
    app = opened({"fruit": "pear", "both": "true"})
    app.query_params["fruit"] = "plum"
    assert query(app.run())["fruit"] == ["pear"]
    app.query_params.clear()
    app.query_params.update({"fruit": "plum", "go": "1"})
    assert query(app.run()) == {"fruit": ["plum"], "both": ["true"]}


def test_a_control_shows_what_a_button_chose_and_only_its_user_calls_then():
    app = opened({"note": "ripe"})
    app.button[0].click().run()
    assert app.selectbox[0].value == "plum" and shown(app)["note"] == "ripe"
    assert shown(app.selectbox[0].select("pear").run()) == {"fruit": "pear"}


def test_a_long_choice_is_compressed_and_one_too_long_gets_a_notice(monkeypatch):
    note = "the boat " * 1000
    app = opened({}).text_input[0].set_value(note).run()
    assert list(query(app)) == ["note.z"]
    assert shown(opened(query(app))) == {"note": note}
    monkeypatch.setattr(link, "MOST_UNPACKED", 100)
    app.text_input[0].set_value(f"{note}!").run()
    assert shown(app) == {"note": f"{note}!"} and query(app) == {}
    assert "“note” is too long for a link" in app.session_state["notices"][0]


def test_a_late_message_about_a_widget_that_is_gone_changes_nothing(monkeypatch):
    session, saved = {}, []
    monkeypatch.setattr(st, "session_state", session)
    old = state.bound("corpus", "toy", saved.append)
    session[old["key"]] = "toy"
    new = state.bound("corpus", "sample", saved.append)  # A button has chosen another.
    old["on_change"]()
    assert saved == []
    for value in ("toy", "sample"):
        session[new["key"]] = value
        new["on_change"]()
    assert saved == ["toy", "sample"]
