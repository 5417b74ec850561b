from embedlab.ui import state


def test_a_late_message_about_a_widget_that_is_gone_changes_nothing(monkeypatch):
    session, saved = {}, []
    monkeypatch.setattr(state.st, "session_state", session)
    old = state.bound("corpus", "toy", saved.append)
    session[old["key"]] = "toy"
    new = state.bound("corpus", "sample", saved.append)  # A button has chosen another.
    old["on_change"]()
    assert saved == []
    for value in ("toy", "sample"):
        session[new["key"]] = value
        new["on_change"]()
    assert saved == ["toy", "sample"]
