import csv
import io
import random

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from embedlab.errors import InputError
from embedlab.evaluation.datasets import set_files
from embedlab.evaluation.datasets.pairs import Pairs, ratings_template, read_pairs
from embedlab.tabular import records

PAIRS = [("cat", "dog", 7.5), ("null", "nan", 2), ("Rome", "ħobż", 10), ("sun", "1990", 0.25)]
SIMLEX = "word1 word2 POS SimLex999 conc(w1) conc(w2) concQ Assoc(USF) SimAssoc333 SD(SimLex)"


def table(row, head="", comma=False):
    """`PAIRS` with each row laid out as `row`."""
    return head + "".join(
        row.format(
            i=i, a=a, b=b, r=str(r).replace(".", "," if comma else "."), up=r + 1, down=r - 1
        )
        + "\n"
        for i, (a, b, r) in enumerate(PAIRS, 1)
    )


def triples(pairs):
    return list(zip(pairs.firsts, pairs.seconds, pairs.ratings.tolist(), strict=True))


@pytest.fixture
def read(tmp_path):
    def read(data):
        path = tmp_path / "mine.csv"
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        return read_pairs(path)

    return read


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for title, lines in sheets.items():
        sheet = book.create_sheet(title)
        for line in lines:
            sheet.append(line)
    book.save(file)
    return file.getvalue()


CLEAN = {
    "tabs": table("{a}\t{b}\t{r}"),
    "spaces": table("  {a}   {b} {r} "),
    "no-break spaces": table("{a}\u00a0{b}\u00a0{r}"),
    "full-width digits": table("{a},{b},{r}").replace("7.5", "７．５"),
    "commas": table("{a},{b},{r}"),
    "commas and spaces": table("{a} , {b}, {r}"),
    "semicolons": table("{a};{b};{r}", comma=True),
    "spaces and decimal commas": table("{a} {b} {r}", comma=True),
    "quoted": table('"{a}","{b}","{r}"', comma=True),
    "single quotes": table("'{a}','{b}',{r}"),
    "tabs and spaces": "cat dog\t7.5\nnull\tnan\t2\nRome\t\tħobż\t10\nsun\t1990\t.25",
    "Markdown": table("| {a} | {b} | {r} |", "| Word 1 | Word 2 | Score |\n|---|---|--:|\n"),
    "header": table("{a},{b},{r}", "WORD1,WORD2,SCORE\n"),
    "header cut by spaces": table("{a} {b} {r}", "Word 1 Word 2 Human (mean)\n"),
    "WordSim's combined.csv": table("{a},{b},{r}", "Word 1,Word 2,Human (mean)\n"),
    "WordSim's set1.csv": table("{a},{b},{r},3,4", "Word 1,Word 2,Human (mean),1,2\n"),
    "SimLex's own": table(
        "{a}\t{b}\tA\t{r}\t2.7\t2.8\t2\t7.2\t1\t0.4", SIMLEX.replace(" ", "\t") + "\n"
    ),
    "RW's raters": table("{a}\t{b}\t{r}\t{up}\t{down}\tnan"),
    "mean last": table("{a}\t{b}\t{up}\t{down}\t{r}"),
    "named mean": table("{a},{b},1,9,{r}", "w1,w2,rating1,rating2,Mean rating\n"),
    "SimVerb's tags and notes": table("{a}\t{b}\tV\t{r}\tNONE"),
    "index": table("{i} {a} {b} {r}"),
    "pandas' index": table("{i},{a},{b},{r}", ",word1,word2,similarity\n"),
    "R's row names": table('"{i}" "{a}" "{b}" {r}', '"word1" "word2" "score"\n'),
    "text ids": table("p{i},{a},{b},{r}"),
    "id last": table("{a},{b},{r},{i}", "word1,word2,x,id\n"),
    "rating first": table("{r},{a},{b}"),
    "named columns in any order": table("{b},all,{r},{a}", "word2,group,score,word1\n"),
    "comments": table("{a}\t{b}\t{r} # fine", '# Ratings, "mine\n# Word 1\tWord 2\tMean\n'),
    "commented header": table("{a},{b},{i},{r}", "# word1,word2,raters,score\n"),
    "empty rows and columns": table(",{a},{b},{r},,\n,,,,\n"),
    "Excel's hint": table("{a};{b};{r}", "sep=;\n"),
    "a note of two lines": table('{a},{b},{r},"so\nso"'),
    "CRLF": table("{a},{b},{r}\r"),
    "CR": table("{a},{b},{r}").replace("\n", "\r"),
    "byte-order mark": table("{a},{b},{r}").encode("utf-8-sig"),
    "UTF-16": table("{a}\t{b}\t{r}").encode("utf-16"),
    "xlsx": workbook(notes=[["Hello"]], data=[[], ["Word 1", "Word 2", "Score"], *PAIRS]),
}


@pytest.mark.parametrize("form", CLEAN)
def test_every_form_gives_the_same_pairs(read, form):
    pairs = read(CLEAN[form])
    assert (triples(pairs), pairs.notices) == (PAIRS, ())
    assert pairs.digest == Pairs("other", *zip(*PAIRS, strict=True)).digest


NOTED = [
    (
        table("{a},{b},{r}", "Ratings, by us, 2024\n\nword1,word2,score\n"),
        "line 1, above the header",
    ),
    (table("{a},{b},{r}", "My ratings\n"), "line 1, not two words and a rating: “My ratings”"),
    (table("{a} {b} {r}", "Our ratings 2024\n"), "line 1, not two words"),
    (table("{a}\t{b}\t{r}", "Our ratings 2024\n"), "line 1, not two words"),
    (table("{a};{b};{r}", "kelma;oħra;punteġġ\n"), "line 1, “kelma oħra punteġġ”, for the header"),
    (table("{a},{b},{r}", "tea,milk,\n\ntea,pot\n"), "lines 1, 3, with no rating"),
    (table("{a},{b},{r}", "tea,milk,NA\n"), "line 1, not two words"),
    (table("{a},{b},{r}") + "tea,milk,high\n,milk,3\ntea,pot,inf", "lines 5–7, not two words"),
    (table("{a} {b} {r}") + "ice cream milk 3\n", "line 5, not two words"),
    (table("{a},{b},{r}") + '"tea,milk,3\n', "line 5, not two words"),
    (table("{a},{b},{r}", "#tea,#milk,3\n"), "line 1, marked as a comment"),
    (table("{a}-n {b}-j {r}"), "dropped the part of speech"),
    (table("{a}\t{b}\t{r}\t3\t8"), "took column 3"),
    (workbook(one=PAIRS, two=PAIRS[:2]), "left out the sheet “two”"),
]


@pytest.mark.parametrize(("data", "notice"), NOTED, ids=[notice for _, notice in NOTED])
def test_whatever_is_left_out_or_guessed_is_reported(read, data, notice):
    pairs = read(data)
    assert triples(pairs) == PAIRS
    assert len(pairs.notices) == 1 and notice in pairs.notices[0]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("vitamin-a sun-n 5\nsun moon 4", [("vitamin-a", "sun-n", 5), ("sun", "moon", 4)]),
        ("ice cream\tmilk\t−1", [("ice cream", "milk", -1)]),
        ("no\u00a0break space 1e-1", [("no\u00a0break", "space", 0.1)]),
        ("first second 1\nw1 w2 2", [("first", "second", 1), ("w1", "w2", 2)]),
        ("a b 1\nc d 2\nc d 3", [("a", "b", 1), ("c", "d", 2), ("c", "d", 3)]),
        ("a;b;1,234\nc;d;7", [("a", "b", 1.234), ("c", "d", 7)]),
    ],
)
def test_what_only_looks_like_something_else_is_kept(read, text, expected):
    assert triples(read(text)) == expected


def test_the_layout_names_the_columns(read):
    assert read(CLEAN["SimLex's own"]).layout == (
        "4 pairs, separated by tabs: words in columns 1 (“word1”) and 2 (“word2”), "
        "ratings in column 4 (“SimLex999”); line 1 is the header."
    )


def test_another_encoding_is_named(read):
    pairs = read("café;thé;7,5\ngarçon;frère;4\nété;fenêtre;1\n".encode("cp1252"))
    assert pairs.firsts == ("café", "garçon", "été")
    assert "was read as" in pairs.notices[0]


REFUSED = [
    ("", "is empty"),
    ("cat,dog\nsun,moon\n", "no rated pair: line 1"),
    ("1,cat,dog\n2,sun,moon\n", "no column of ratings"),
    (table("{a},{b},{i},", "word1,word2,frequency,rating\n"), "no rated pair"),
    (table("{a},{b},{r}", comma=True), "Line 1 .* 7,5, which is either"),
    (table("{a},{b},{r}", "word1,word2,score\n", comma=True), "Line 2 .* 7,5"),
    ("a;b;1,234\nc;d;950\n", "thousands"),
    (table("{a},{b},{r},5", "word1,word2,ann,bob\n"), "“ann”, “bob”"),
    (table("{a},{b},{r},5", "word1,word2,similarity,relatedness\n"), "several columns"),
    (table("pets,{a},{b},{r}"), "which two columns"),
    ('"cat,dog,1\nsun",moon,2\na,b,3\n', "line 1 .* close its quotation mark"),
    ("We rated 5\n" + "and then we went home\n" * 9, "Most rows"),
    (b"\x89PNG\r\n\x1a\n" + bytes(100), "binary data"),
    (CLEAN["xlsx"][:-99], "damaged"),
    (b"\x1f\x8b\x08", "is compressed"),
    (b"\xd0\xcf\x11\xe0", "Save it as xlsx"),
    ("a," * 60_000, "a line of over"),
    ("a b 1\n" * 1_000_001, "more than 1,000,000 rows"),
]


@pytest.mark.parametrize(("data", "cause"), REFUSED, ids=[cause for _, cause in REFUSED])
def test_a_bad_or_ambiguous_file_is_named_with_the_cause(read, data, cause):
    with pytest.raises(InputError, match=cause) as caught:
        read(data)
    assert "mine.csv" in str(caught.value)


@pytest.mark.parametrize(
    ("module", "limit", "most"),
    [
        (records, "MAX_ROWS", 4),
        (records, "MAX_CELLS", 15),
        (set_files, "MAX_BYTES", len(CLEAN["header"].encode())),
    ],
)
def test_limits_are_exact(read, monkeypatch, module, limit, most):
    monkeypatch.setattr(module, limit, most)
    assert len(read(CLEAN["header"])) == 4
    monkeypatch.setattr(module, limit, most - 1)
    with pytest.raises(InputError, match=r"more than|larger than"):
        read(CLEAN["header"])


def test_the_digest_follows_the_content():
    versions = [(["a"], ["bc"], [1]), (["ab"], ["c"], [1]), (["a"], ["bc"], [2])]
    assert len({Pairs("same", *version).digest for version in versions}) == 3


def test_a_partly_filled_template_reads_back(read):
    words = [("=1+1", "#tag"), ("a,b", "ħobż"), ("x", "y"), *[("tea", "pot")] * 600, ("1", "-2")]
    template = ratings_template(words)
    with pytest.raises(InputError, match="no rated pair"):
        read(template)
    lines = template.decode().splitlines()
    assert lines[1] == "'=1+1,'#tag,"
    for line in (1, 2, -1):
        lines[line] += "5"
    pairs = read("\n".join(lines))
    assert triples(pairs) == [(*words[row], 5) for row in (0, 1, -1)]
    assert pairs.notices == ("mine.csv: left out lines 4–604, with no rating.",)


word = st.text("abħż語к-'.", min_size=1, max_size=6).map("x{}".format)


@given(
    st.lists(st.tuples(word, word.map("{}z".format), st.floats(-50, 50)), min_size=1),
    st.sampled_from("\t,; |"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from([[], [("Word1", "Word2", "Score")], [()]]),
)
def test_any_pairs_survive_any_dialect(tmp_path_factory, rated, separator, quoting, head):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=separator, quoting=quoting).writerows(head + rated)
    assert triples(read_pairs(path, encoding="utf-8")) == rated


def test_mangled_files_read_or_get_a_clear_error(tmp_path):
    rng, path, refused = random.Random(0), tmp_path / "mangled.txt", 0
    texts = [text for text in CLEAN.values() if isinstance(text, str)]
    for _ in range(250):
        letters = list(rng.choice(texts))
        for _ in range(rng.randint(1, 12)):
            at = rng.randrange(len(letters))
            letters[at : at + rng.randint(0, 4)] = rng.choice("\"'#,;\t\n\r \0.-e9")
        path.write_text("".join(letters), "utf-8")
        try:
            assert len(read_pairs(path, encoding="utf-8")) > 0
        except InputError:
            refused += 1
    assert 0 < refused < 250


def test_the_header_can_be_corrected(tmp_path):
    path = tmp_path / "a.csv"
    path.write_text("ewwel,tieni,2024\ncat,dog,7\nsun,moon,3\n")
    assert len(read_pairs(path)) == 3 and "no line is a header" in read_pairs(path).layout
    corrected = read_pairs(path, header_rows=1)
    assert corrected.firsts == ("cat", "sun") and "line 1 is the header" in corrected.layout
