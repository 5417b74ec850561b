"""Sheets, keys and quizzes, each read as its user would read it."""

import csv
import hashlib
import io
import math
import re
import zipfile
from collections import Counter
from itertools import product

import pytest
from lxml import etree, html

WORDS, CONTEXTS = ["tea", "coffee", "soup", "gazpacho"], ["hot", "cup", "sweet", "spoon"]
SHAPES = list(product((3, 4), repeat=2))
QTI = {"q": "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"}
AWKWARD_WORDS = ["<script>", "{1:SA:=x}", "a&b\x07", "]]></table>"]


@pytest.fixture(scope="module")
def class_of(js):
    def class_of(students, words=WORDS, contexts=CONTEXTS):
        names = {"words": words, "contexts": contexts}
        return [js("homework/sheet", "sheetOf", str(n + 1), names) for n in range(students)]

    return class_of


def linked(sheets):
    return [{"sheet": sheet, "link": f"/learn?n={sheet['seed']}"} for sheet in sheets]


def key_rows(js, sheets):
    text = js("homework/printed", "classCsv", linked(sheets), True)
    return list(csv.reader(io.StringIO(text)))[1:]


def test_a_seed_gives_the_sheet_that_students_already_hold(js, class_of):
    """If this fails, links that are in use have changed. Mend the code, and not these numbers."""
    [sheet] = class_of(1)
    counts = [[12, 13, 19, 19], [13, 21, 5, 19], [12, 16, 7, 9], [0, 0, 2, 0]]
    assert sheet["table"]["counts"] == counts
    answers = ["0.114", "12.45", "0.61", "-1.20", "2.34", "0.54", "1.10", "75.00"]
    assert key_rows(js, [sheet])[0][3:11] == answers
    seeds = js("homework/sheet", "classSeeds", 3, "blue whale")
    assert seeds == ["11910419", "93970656", "26418903"]
    drawn = [
        (
            [[float(count) for count in row] for row in each["table"]["counts"]],
            each["lambda"],
            *(tuple(each[cell]) for cell in ("above", "below", "rare")),
        )
        for rows, columns in SHAPES
        for each in class_of(100, WORDS[:rows], CONTEXTS[:columns])
    ]
    assert hashlib.sha256(repr(drawn).encode()).hexdigest()[:16] == "29a01446e5907007"


@pytest.mark.parametrize("phrase", [" Blue  whale", "Straße", "ΟΔΟΣ", "ılık İz", "кит " * 30])
def test_a_phrase_gives_the_seeds_that_it_always_gave(js, phrase):
    name = f"class {' '.join(phrase.casefold().split())}"
    digests = (hashlib.sha256(f"{name} {n}".encode()).hexdigest() for n in range(31))
    expected = [str(10**7 + int(digest, 16) % (9 * 10**7)) for digest in digests]
    assert js("homework/sheet", "classSeeds", 31, phrase) == expected


def solve(part, question):
    """Answer as a student would, from nothing but the table and the question's own words."""
    contexts = [cell.text_content() for cell in part.xpath(".//thead//th")]
    counts = {
        (row[0].text_content(), context): int(cell.text)
        for row in part.xpath(".//tbody/tr")
        for context, cell in zip(contexts, row[1:], strict=True)
    }
    named = tuple(re.findall("“(.*?)”", question))
    added = float(re.search(r"λ = ([\d.]+)|$", question)[1] or 0)
    total = sum(counts.values())

    def margin(side, name, added=0):
        return sum(count + added for pair, count in counts.items() if pair[side] == name)

    def pmi(pair, added):
        whole = total + added * len(counts)
        chance = margin(0, pair[0], added) / whole * margin(1, pair[1], added) / whole
        return math.log2((counts[pair] + added) / whole / chance)

    if "joint probability" in question:
        return counts[named] / total
    if "chance alone" in question:
        return margin(0, named[0]) * margin(1, named[1]) / total
    if "percentage" in question:
        return 100 * added * len(contexts) / margin(0, named[0], added)
    if "falls more" in question:
        return max(pmi(pair, 0) - pmi(pair, added) for pair in (named[:2], named[2:]))
    return pmi(named, added)


def as_asked(value, question):
    """Rounded as coarsely as the question allows."""
    return round(value, int(re.search(r"Give (\d) decimal|$", question)[1] or 0))


@pytest.mark.parametrize(("rows", "columns"), SHAPES)
def test_the_key_is_what_a_student_works_out_from_the_printed_sheet(js, class_of, rows, columns):
    sheets = class_of(40, WORDS[:rows], CONTEXTS[:columns])
    printed, keys = (
        html.fromstring(js("homework/printed", page, linked(sheets))).iter("section")
        for page in ("sheetsPage", "keyPage")
    )
    for section, key, row in zip(printed, keys, key_rows(js, sheets), strict=True):
        numbers = [solve(section, item.text) for item in section.iter("li")]
        assert section.xpath(".//a/@href") == [row[2]]
        assert not re.search(r"\d\.\d\d|log₂", section.text_content())
        for answers in (row[3:], [bold.text for bold in key.iter("b")]):
            assert list(map(float, answers)) == pytest.approx(numbers, abs=0.005001)


def test_every_answer_varies_within_a_class(js, class_of):
    for answers in list(zip(*key_rows(js, class_of(120)), strict=True))[3:]:
        [(_, commonest)] = Counter(answers).most_common(1)
        assert commonest <= 40


def moodle_marks(field, reply):
    """The share of the mark, and the feedback, of the first alternative that fits."""
    for alternative in field.split("~"):
        pattern = r"(=|%0%)(?:\*|(-?\d+\.\d+):(\d+\.\d+))#([^}~#]+)"
        grade, value, tolerance, feedback = re.fullmatch(pattern, alternative).groups()
        if value is None or abs(reply - float(value)) <= float(tolerance):
            return int(grade == "="), feedback
    raise AssertionError("no alternative fits")


def test_moodle_marks_a_right_answer_right_and_knows_the_wrong_base(js, class_of):
    quiz = etree.fromstring(js("homework/quizzes", "moodleXml", class_of(40)).encode())
    assert [question.get("type") for question in quiz] == ["category"] + ["cloze"] * 40
    for question in quiz[1:]:
        text = html.fromstring(question.findtext("questiontext/text"))
        workings = html.fromstring(question.findtext("generalfeedback/text"))
        assert "sheet" not in text.text_content() and len(workings) == 9
        for item in text.iter("li"):
            asked, field = re.fullmatch(r"(.*) \{1:NUMERICAL:(.*)\}", item.text).groups()
            answer = solve(text, asked)
            assert moodle_marks(field, as_asked(answer, asked)) == (1, "Right.")
            assert moodle_marks(field, answer + 0.6)[0] == 0
            if asked.startswith("What is the PMI"):
                assert "nats" in moodle_marks(field, answer * math.log(2))[1]


def unpacked_qti(js, sheets):
    with zipfile.ZipFile(io.BytesIO(bytes(js("homework/quizzes", "qtiPackage", sheets)))) as file:
        assert file.testzip() is None
        [resource] = etree.fromstring(file.read("imsmanifest.xml")).iter("{*}resource")
        assert resource.get("type") == "imsqti_xmlv1p2"
        return etree.fromstring(file.read(resource[0].get("href")))


def test_qti_draws_each_question_from_a_group_and_marks_it(js, class_of):
    quiz = unpacked_qti(js, class_of(20))
    groups = quiz.xpath("//q:section[.//q:selection_number = 1][q:item]", namespaces=QTI)
    assert [len(group.findall("q:item", QTI)) for group in groups] == [20] * 9
    assert len(set(quiz.xpath("//q:item/@ident", namespaces=QTI))) == 180
    for item in quiz.iterfind(".//q:item", QTI):
        text = html.fromstring(item.findtext("q:presentation//q:mattext", namespaces=QTI))
        asked, answer = text[-1].text, solve(text, text[-1].text)
        low, high = (float(item.findtext(f".//q:var{end}", None, QTI)) for end in ("gte", "lte"))
        assert low <= as_asked(answer, asked) <= high < answer + 0.6
        feedback = item.find(".//q:displayfeedback", QTI).get("linkrefid")
        assert item.findtext(f"q:itemfeedback[@ident='{feedback}']//q:mattext", None, QTI)


def test_a_teachers_words_stay_text_and_leave_the_numbers_alone(js, class_of):
    sheets = class_of(2, AWKWARD_WORDS)
    moodle = etree.fromstring(js("homework/quizzes", "moodleXml", sheets).encode())
    pages = [
        js("homework/printed", "sheetsPage", linked(sheets)),
        js("homework/printed", "keyPage", linked(sheets)),
        moodle.findtext("question/questiontext/text"),
        unpacked_qti(js, sheets).findtext(".//q:mattext", None, QTI),
    ]
    for page in map(html.fromstring, pages):
        words = page.xpath("//tbody//bdi/text()")[:4]
        assert words == [word.replace("\x07", " ") for word in AWKWARD_WORDS]
        assert not page.xpath("//script | //link | //*[@src]")
    assert pages[2].count("{") == 9
    assert key_rows(js, sheets) == key_rows(js, class_of(2))
