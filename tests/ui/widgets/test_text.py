from embedlab.ui.widgets import text


def test_a_sentence_that_starts_with_a_hebrew_word_stays_text_and_runs_left_to_right(monkeypatch):
    drawn = []
    monkeypatch.setattr(text.st, "html", drawn.append)
    text.finding("“שלום<b>” is seen twice.")
    assert 'dir="ltr"' in drawn[0]
    assert "“שלום&lt;b&gt;” is seen twice." in drawn[0]
