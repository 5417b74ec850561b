import re

import pandas as pd
import pytest

import embedlab
from embedlab.errors import InputError

TABLE = pd.DataFrame(
    {
        "text": [
            "The “Leaving Group” leaves.\nA good  leaving group is a weak base, and leaving",
            "Group one: zinc leaving group, ħobż leaving now. =Iron leaving",
        ],
        "author": ["Ada", "Bo"],
    }
)


@pytest.fixture(scope="module")
def corpus():
    return embedlab.read_corpus(TABLE, column="text")


def texts(found):
    return [f"{line.before}[{line.word}]{line.after}" for line in found.lines()]


def test_every_occurrence_is_listed_as_the_source_spells_it_within_its_document(corpus):
    found = embedlab.concordance(corpus, "GROUP", width=2)
    assert texts(found) == [
        "The “Leaving [Group]” leaves. A",
        "good leaving [group] is a",
        "[Group] one: zinc",
        "zinc leaving [group], ħobż leaving",
    ]
    assert found.sentence == "“group” is seen 4×, in 2 documents."
    assert found.to_frame()["author"].tolist() == ["Ada", "Ada", "Bo", "Bo"]


def test_the_count_is_that_of_a_plain_search(wiki):
    source = wiki.text(0, len(wiki))
    plain = re.findall(r"(?i)(?<![\w'’])anarchism(?!\w|['’]\w)", source)
    assert [line.word for line in embedlab.concordance(wiki, "anarchism").lines()] == plain


def test_words_in_a_row_are_found_but_not_across_documents(corpus):
    found = embedlab.concordance(corpus, "leaving group", width=1)
    assert texts(found) == [
        "The “[Leaving Group]” leaves.",
        "good [leaving group] is",
        "zinc [leaving group], ħobż",
    ]
    assert "phrase" in found.notices[0]


def test_sorting_is_alphabetical_whatever_the_accents(corpus):
    left = embedlab.concordance(corpus, "leaving", sort="left", width=1)
    before = [line.before.strip(" “") for line in left.lines()]
    assert before == ["and", "good", "ħobż", "Iron", "The", "zinc"]
    right = embedlab.concordance(corpus, "leaving", sort="right", width=2)
    after = [" ".join(re.findall(r"\w+", line.after.lower())) for line in right.lines()]
    assert after == ["", "", "group ħobż", "group is", "group leaves", "now iron"]


@pytest.mark.parametrize("reach", [1, 2, 5])
@pytest.mark.parametrize("near", ["the", "of the"])
def test_near_keeps_the_lines_that_a_plain_loop_keeps(wiki, near, reach):
    tokens, wanted = wiki.tokens(0, len(wiki)), []
    for start, stop in zip(wiki.borders, wiki.borders[1:], strict=False):
        for place in range(start, stop):
            before = tokens[max(start, place - reach) : place]
            after = tokens[place + 1 : min(stop, place + 1 + reach)]
            if tokens[place] == "in" and any(
                f" {near} " in f" {' '.join(side)} " for side in (before, after)
            ):
                wanted.append(place)
    found = embedlab.concordance(wiki, "in", near=near, reach=reach)
    assert found.occurrences.positions.tolist() == wanted
    assert found.count == wiki.count_of("in")


def test_a_word_that_the_text_lacks_has_no_lines_and_says_so(corpus):
    found = embedlab.concordance(corpus, "hobz", sort="left")
    assert found.to_json() == {"word": "hobz", "count": 0, "lines": []}
    assert found.notices == ("“hobz” is not in the text. Near spellings: ħobż.",)
    assert found.to_frame().empty
    assert not embedlab.concordance(corpus, "group", near="copper").lines()


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_the_file_has_the_lines(corpus, tmp_path, suffix):
    found = embedlab.concordance(corpus, "group")
    found.save(path := tmp_path / f"lines{suffix}")
    saved = pd.read_csv(path) if suffix == ".csv" else pd.read_excel(path, engine="calamine")
    assert saved["word"].tolist() == ["Group", "group", "Group", "group"]
    assert list(saved)[:4] == ["left", "word", "right", "document"]


@pytest.mark.parametrize("options", [{"width": -1}, {"sort": "up"}, {"reach": 0}, {"near": " "}])
def test_impossible_options_are_refused(corpus, options):
    with pytest.raises(InputError):
        embedlab.concordance(corpus, "group", **options)
