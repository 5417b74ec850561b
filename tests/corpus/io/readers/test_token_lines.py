"""Vertical files, CoNLL's columns and CoNLL-U."""

import pytest

from embedlab.corpus.read import read_corpus
from embedlab.errors import InputError

DOGS = "<s>\nDogs\tNNS\tdog\nbark\tVBP\tbark\n</s>"


@pytest.mark.parametrize("name", ["a.vrt", "a.txt", "a.xml"])
def test_a_column_of_a_vertical_file(read, name):
    assert read(name, DOGS) == ["dogs bark"]
    assert read(name, DOGS, column=3) == ["dog bark"]
    with pytest.raises(InputError, match="no column “4”"):
        read(name, DOGS, column=4)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.vrt", "<s>\nDogs\nbark\n<g/>\n.\n</s>"),
        ("a.vrt", "<s>\nDogs   NNS  dog\nbark   VBP  bark\n</s>"),
        ("a.vert", "<doc>\n<p>\nDogs bark\n.\n</p>\n</doc>"),
        ("a.vrt", "<s>\n1\tDogs\tNNS\n2\tbark\tVBP\n3\t<\tSYM\n4\t&amp;\tSYM\n</s>"),
        ("eng.train", "-DOCSTART- -X- -X- O\n\nDogs NNS B-NP O\nbark VBP B-VP O\n# # O O\n"),
        ("train.txt", "Dogs B-ANIMAL\nbark O\n"),
        ("a.tsv", "Dogs\tB-ANIMAL\nbark\tO\n.\tO\n\n!\tO\n"),
        ("tagged.txt", "Dogs\tNNS\tdog\nbark\tVBP\tbark\n.\tSENT\t.\n"),
        ("a.conll", "# id = 7\nword\tpos\nDogs\tNNS\nbark\tVBP\n"),
        ("a.conll", "#begin document (a)\nbc/a 0 0 Dogs NNS\nbc/a 0 1 bark VBP\n#end document"),
        ("a.conllup", "# global.columns = ID UPOS FORM\n1\tNOUN\tDogs\n2\tVERB\tbark\n"),
        ("a.txt", "# global.columns = FORM NE\nDogs\tO\nbark\tO\n#\tO\n"),
    ],
)
def test_the_word_column(read, name, content):
    assert read(name, content) == ["dogs bark"]


def test_structures_give_documents_and_fields(write):
    text = (
        '<?xml version="1.0"?>\n<!-- #vrt positional-attributes: word pos lemma/ -->\n'
        f'<corpus id="c">\n<text id="1" title="Cats &amp; dogs" year="1990">\n{DOGS}\n</text>\n'
        '<text id="2" year="2001">\n<u who="Anna">\nZorbs\tNNS\t<unknown>\n</u>\n</text>\n</corpus>'
    )
    corpus = read_corpus(write("a.vrt", text), column="lemma")
    assert corpus.tokens(0, 9) == ["dog", "bark", "zorbs"] and corpus.titles[0] == "Cats & dogs"
    assert corpus.where(year="2001").words == corpus.where(speaker="Anna").words == ("zorbs",)
    assert "is empty for 1 token" in corpus.notices[0]


def test_conll_has_documents_and_sentences(read):
    text = "-DOCSTART- O\n\nRain O\n\nSun O\n\n-DOCSTART- O\n\nNew York B-LOC\nsnow O\nfalls O\n"
    assert read("a.txt", text) == ["rain sun", "new_york snow falls"]
    assert read("a.txt", text, documents="line")[:2] == ["rain", "sun"]


def test_a_lemma_loses_its_part_of_speech(read):
    assert read("a.vert", "Dogs\tNNS\tdog-n\nbark\tVBP\tbark-v\n", column=3) == ["dog bark"]


def test_the_lemmas_of_conllu(read):
    words = [("1-2", "Del", "_"), (1, "de", "de"), (2, "el", "el"), (3, "mares", "mar")]
    words += [("3.1", "x", "x"), (4, "Zorb", "_")]
    text = "".join(f"{n}\t{form}\t{lemma}" + "\t_" * 7 + "\n" for n, form, lemma in words)
    for column in ("LEMMA", "lemma", 3):
        assert read("a.conllu", text, column=column) == ["de el mar zorb"]
    with pytest.raises(InputError, match=r"“UPOS” of a\.conllu is empty"):
        read("a.conllu", text, column="UPOS")
    with pytest.raises(InputError, match=r"no column “stem”.*“LEMMA”"):
        read("a.conllu", text, column="stem")


@pytest.mark.parametrize("name", ["speaker", "speaker_id"])
def test_a_speaker_who_changes_within_a_document(write, name):
    said = [("Anna", "one"), ("Anna", "two"), ("Ben", "three"), ("Anna", "four")]
    sentences = (f"# {name} = {who}\n1\t{word}" + "\t_" * 8 + "\n\n" for who, word in said)
    corpus = read_corpus(write("a.conllu", "# newdoc id = talk\n" + "".join(sentences)))
    assert corpus.where(speaker="Anna").tokens(0, 9) == ["one", "two", "four"]
    assert corpus.where(f"{name}=Ben").titles == ("talk, turn 2",)
