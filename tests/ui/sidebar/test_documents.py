import pandas as pd
from streamlit.testing.v1 import AppTest

from embedlab import read_corpus


def drawn(frame, *conditions):
    def script(corpus, conditions):
        from embedlab.ui.sidebar.documents import field_controls

        field_controls(corpus, conditions)

    app = AppTest.from_function(script, args=(read_corpus(frame, column="text"), conditions))
    assert not app.run(timeout=60).exception
    return app


def test_twelve_fields_and_350_names_are_all_offered():
    rows = range(700)
    fields = {f"kind{n}": [f"k{row % (n + 2)}" for row in rows] for n in range(11)}
    fields["speaker"] = [f"name{row % 350}" for row in rows]
    app = drawn(pd.DataFrame({**fields, "text": [f"speech {row}" for row in rows]}))
    menus = {menu.label: menu.options for menu in app.multiselect}
    assert [*menus] == [*fields] and len(menus["speaker"]) == 350
    app = drawn(pd.DataFrame({"title": [f"t{row}" for row in rows], "text": "a speech"}))
    app.multiselect[0].select("title").run()
    assert len(app.multiselect[1].options) == 700


def test_counts_heed_the_other_conditions():
    texts = [f"speech {n}" for n in range(20)]
    frame = pd.DataFrame({"year": range(1900, 1920), "party": [*"ab"] * 10, "text": texts})
    app = drawn(frame, "party!=a", "year=1910:")
    assert app.select_slider[0].value == ("1910", "1919")
    assert "10 tokens in 5 documents" in app.get("html")[0].proto.body
    assert app.multiselect[0].options == ["a (10 tokens)", "b (10 tokens)"]
    assert app.multiselect[0].value == ["b"]
