"""ELAN and Toolbox."""

import json
import pickle

import pytest
from click.testing import CliRunner

from benchmarks.readers import WRITERS, as_elan
from embedlab.cli import main
from embedlab.corpus.io.readers import markup
from embedlab.corpus.read import read_corpus
from embedlab.errors import InputError
from embedlab.tabular.text_column import AmbiguousColumn


def tier(name, annotations, speaker="", parent="", kind="default-lt"):
    """Each annotation is its id, its slot or its parent's id, its text and its elder sibling."""
    rows = []
    for identity, link, text, *before in annotations:
        tag, where = "REF_ANNOTATION", f'ANNOTATION_REF="{link}"'
        if isinstance(link, int):
            tag, where = "ALIGNABLE_ANNOTATION", f'TIME_SLOT_REF1="ts{link}"'
        where += "".join(f' PREVIOUS_ANNOTATION="{one}"' for one in before)
        value = f"<ANNOTATION_VALUE>{text}</ANNOTATION_VALUE>"
        rows.append(f'<ANNOTATION><{tag} ANNOTATION_ID="{identity}" {where}>{value}</{tag}>')
    about = f'TIER_ID="{name}" PARTICIPANT="{speaker}" LINGUISTIC_TYPE_REF="{kind}"'
    about += f' PARENT_REF="{parent}"' * bool(parent)
    return f"<TIER {about}>{'</ANNOTATION>'.join([*rows, ''])}</TIER>"


def eaf(*tiers):
    slots = "".join(f'<TIME_SLOT TIME_SLOT_ID="ts{n}" TIME_VALUE="{n}00"/>' for n in (3, 1, 2))
    body = f"<TIME_ORDER>{slots}</TIME_ORDER>{''.join(tiers)}"
    return (
        f'<?xml version="1.0" encoding="UTF-8"?><ANNOTATION_DOCUMENT>{body}</ANNOTATION_DOCUMENT>'
    )


TALK = eaf(
    tier("ref@A", [("r3", 3, "talk.003"), ("r1", 1, "talk.001")], "Anna", kind="ref"),
    tier("tx@A", [("t3", "r3", "Grazzi ħafna"), ("t1", "r1", "Kif int")], "Anna", "ref@A", "tx"),
    tier("words@A", [("w2", "t1", "int", "w1"), ("w1", "t1", "kif")], "Anna", "tx@A", "word"),
    tier("ft@A", [("f1", "t1", "How are you")], "Anna", "tx@A", "ft"),
    tier("ref@B", [("r2", 2, "talk.002")], "Ben", kind="ref"),
    tier("tx@B", [("t2", "r2", "Tajjeb")], "Ben", "ref@B", "tx"),
    tier("empty", []),
)


def test_one_tier_of_every_speaker_is_read_in_the_order_of_time(write):
    corpus = read_corpus(write("talk.xml", TALK))
    assert corpus.tokens(0, 9) == ["kif", "int", "tajjeb", "grazzi", "ħafna"]
    assert corpus.where(speaker="Ben").words == ("tajjeb",)
    assert corpus.report.files[0].column == "tx" and "tier “tx”" in corpus.notices[0]


@pytest.mark.parametrize(
    ("column", "lines"),
    [("FT", ["how are you"]), ("tx@B", ["tajjeb"]), ("words", ["kif int"])],
)
def test_a_tier_can_be_chosen(read, column, lines):
    assert read("a.eaf", TALK, column=column, documents="line") == lines


def test_tiers_named_after_their_speakers_go_together(read):
    anna, ben = tier("A", [("a", 2, "two")], "Anna"), tier("B", [("b", 1, "one")], "Ben")
    english = tier("English", [("c", "a", "gloss")], parent="A", kind="free")
    assert read("a.eaf", eaf(anna, ben, english)) == ["one", "two"]


def test_two_likely_tiers(read):
    text = eaf(tier("Maltese", [("a", 2, "Bonġu")]), tier("Italian", [("b", 1, "Ciao")]))
    with pytest.raises(AmbiguousColumn, match="more than one tier") as caught:
        read("a.eaf", text)
    assert pickle.loads(pickle.dumps(caught.value)).examples == ("Bonġu", "Ciao")
    assert read("a.eaf", text, column="Maltese, Italian") == ["ciao", "bonġu"]
    assert read("a.eaf", text, column=["maltese", "italian"]) == ["ciao", "bonġu"]
    with pytest.raises(InputError, match=r"no tier “tx”.*“Maltese”"):
        read("a.eaf", text, column="tx")


def test_the_limits_of_xml(read, monkeypatch):
    with pytest.raises(InputError, match="XML entities"):
        read("a.eaf", '<!DOCTYPE a [<!ENTITY b "c">]><ANNOTATION_DOCUMENT/>')
    with pytest.raises(InputError, match=r"a\.eaf is not valid XML.*cut short"):
        read("a.eaf", TALK[:-30])
    monkeypatch.setattr(markup, "LARGEST_XML", 100)
    with pytest.raises(InputError, match="limit for ELAN"):
        read("a.eaf", as_elan(["Some text"]))


STORIES = r"""\_sh v3.0  400  Text
\id Frog
\genre tale
\ref Frog.1
\tx Darba   kien
\ge once    was
\tx hemm
żrinġ
\ge there frog
\ft Once there was a frog.

\ref Frog.2
\tx Qabeż
\ft It jumped.
\id Talk
\ref Talk.1
\tx Bonġu
\ELANParticipant Anna
"""


def test_toolbox_joins_wrapped_sentences(read, write):
    assert read("a.txt", STORIES, documents="line") == ["darba kien hemm żrinġ", "qabeż", "bonġu"]
    assert read("a.txt", STORIES, column="\\ft") == ["once there was a frog it jumped"]
    corpus = read_corpus(write("a.txt", STORIES))
    assert corpus.report.files[0].column == "tx" and "marker “tx”" in corpus.notices[0]
    assert (len(corpus.where(genre="tale")), corpus.where(speaker="Anna").words) == (5, ("bonġu",))


def test_other_markers(read):
    assert read("a", "\\ref 1\n\\t Kif int\n\\m kif int\n\\g how you\n\\f Hello") == ["kif int"]
    assert read("a.db", "\\lx dar\n\\ge house\n\\xv Dar kbira\n\\xe Big house") == ["dar kbira"]
    with pytest.raises(AmbiguousColumn, match="more than one marker of text: “mlt”, “ita”"):
        read("a.txt", "\\ref 1\n\\mlt Kif int\n\\ita Come stai")


def test_a_tier_is_judged_by_its_own_content(read):
    anna, mark = tier("AB", [("a", 1, "Kif int")], "Anna"), tier("MB", [("b", 2, "Tajjeb")], "Mark")
    assert read("a.eaf", eaf(anna, mark)) == ["kif int", "tajjeb"]
    numbers = tier("Counter", [("c", 1, "001")], "Coder")
    labels = tier("Hands", [(f"h{n}", 3, ("point", "beat")[n % 2]) for n in range(20)], "Carl")
    assert read("a.eaf", eaf(numbers, labels, anna, mark)) == ["kif int", "tajjeb"]


def test_several_tiers_are_the_speakers(write):
    path = write("a.eaf", eaf(tier("Anna", [("a", 1, "one")]), tier("Ben", [("b", 2, "two")])))
    with pytest.raises(AmbiguousColumn, match="or several"):
        read_corpus(path)
    flags = ["--column", "Anna", "--column", "Ben", "--where", "speaker=Anna", "--json"]
    assert json.loads(CliRunner().invoke(main, ["stats", str(path), *flags]).stdout)["tokens"] == 1


def test_a_choice_applies_where_it_can(write):
    others = [write(f"a.{suffix}", WRITERS[suffix]([suffix])) for suffix in ("srt", "conllu")]
    talk = write("talk.eaf", TALK)
    corpus = read_corpus(*others, talk, column="ft")
    assert corpus.tokens(0, 9) == ["srt", "conllu", "how", "are", "you"]
    assert "a.conllu: there is no column “ft”, so “FORM” was read." in corpus.notices
    with pytest.raises(InputError, match="no column “gloss”"):
        read_corpus(*others, talk, column="gloss")
    # The same format must have it, or a translation would be mixed with another language.
    with pytest.raises(InputError, match=r"b\.eaf has no tier “ft”"):
        read_corpus(write("b.eaf", eaf(tier("tx", [("a", 1, "Iva")]))), *others, talk, column="ft")
