import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import embedlab
from embedlab import InputError, read_corpus
from embedlab.analysis.entries.occurrences import find_occurrences
from embedlab.corpus import copies
from embedlab.corpus.procedure import corpus_procedure

POSTS = [
    "The river rose in the night.",
    "In the night the river rose.",
    "the  RIVER rose\nin the night",
    "RT @ann: The river rose in the night.",
    "rt @bob_2 RT @ann: The river rose in the night.",
    "Ann: The river rose in the night.",
]


@pytest.mark.parametrize("stop_words", [(), ["rt", "the"]])
def test_case_spacing_and_a_retweet_mark_make_no_new_document(stop_words):
    corpus = read_corpus(POSTS, stop_words=stop_words)
    assert corpus.originals.tolist() == [0, 1, 0, 0, 0, 5]
    assert "copies of an earlier one: 3," in corpus.notices[-1] and corpus.report.copies == 3


def test_one_short_copy_in_a_long_text_is_counted_and_raises_no_notice():
    lines = [f"Boat {n} left the harbour with the tide, long before dawn." for n in range(500)]
    lines += ["Yes", "Yes"]
    kept = read_corpus(lines)
    assert kept.report.copies == 1 and kept.notices == ()
    dropped = read_corpus(lines, duplicates="drop")
    assert dropped.report.copies == 1 and dropped.notices[-1].endswith("They were dropped.")


def test_dropping_keeps_the_first():
    dropped = read_corpus(POSTS, duplicates="drop", stop_after=3)
    assert dropped.digest == read_corpus([*POSTS[:2], POSTS[5]]).digest
    assert dropped.notices[-1].endswith("They were dropped.")
    assert "the distinct documents of list" in corpus_procedure(dropped)
    with pytest.raises(InputError, match='"keep" or "drop"'):
        read_corpus(POSTS, duplicates=True)


def test_a_treebanks_text_repeats_its_annotated_file(tmp_path):
    def document(name, *words):
        rows = (f"{n}\t{word}" + "\t_" * 8 for n, word in enumerate(words, 1))
        return f"# newdoc id = {name}\n" + "\n".join(rows) + "\n\n"

    treebank = document("a", "I", "do", "n't", "know", ".") + document(
        "b", "học sinh", "can", "not"
    )
    (tmp_path / "train.conllu").write_text(treebank, encoding="utf-8")
    (tmp_path / "train.txt").write_text("I don't know.\n\nHọc sinh\ncannot\n", encoding="utf-8")
    assert read_corpus(tmp_path, duplicates="drop").titles == ("a", "b")
    text_first = read_corpus(tmp_path / "train.txt", tmp_path / "train.conllu", duplicates="drop")
    assert text_first.titles == ("train.txt",)


@given(st.lists(st.text("ab ", max_size=6).filter(str.strip), min_size=1, max_size=20))
def test_copies_are_those_of_a_plain_comparison(texts):
    letters = [text.replace(" ", "") for text in texts]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(copies, "_BLOCK", 4)
        corpus = read_corpus(pd.DataFrame({"text": texts}), column="text")
        np.testing.assert_array_equal(corpus.originals, [letters.index(x) for x in letters])


def test_a_copied_passage_is_still_one_passage():
    passage = "The zorb and the quux swam past seven green lanterns."
    corpus = read_corpus([embedlab.read_corpus("toy").text(0, 720), *[passage] * 3])
    zorb = find_occurrences(corpus, (corpus.words.index("zorb"),))
    assert (len(zorb), zorb.passage_count) == (3, 1)
    assert embedlab.explain(
        corpus, "swam", "seven", embedlab.Dirichlet(dim=5, window=2)
    ).one_passage
