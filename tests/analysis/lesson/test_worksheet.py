import csv
import hashlib
import io
import math
import re
from itertools import product

import pytest
from lxml import html

from embedlab.analysis.lesson.worksheet import CONTEXTS, WORDS, Worksheet, class_seeds
from embedlab.errors import InputError
from embedlab.tabular.writers import as_csv
from embedlab.web.worksheets import key_frame, key_page, sheets_page

SHAPES = list(product((3, 4), repeat=2))


def class_of(students, words=WORDS, contexts=CONTEXTS):
    return {f"/learn?n={n}": Worksheet.of(n, words, contexts) for n in class_seeds(students)}


def key_rows(sheets):
    return list(csv.reader(io.StringIO(as_csv(key_frame(sheets)).decode("utf-8-sig"))))[1:]


def test_a_seed_gives_the_sheet_that_students_already_hold():
    """If this fails, links that are in use have changed. Mend the code, and not these numbers."""
    sheet = Worksheet.of(1)
    assert sheet.table.counts.tolist() == [
        [12, 13, 19, 19],
        [13, 21, 5, 19],
        [12, 16, 7, 9],
        [0, 0, 2, 0],
    ]
    assert [each.answer for each in sheet.exercises] == [
        *["0.114", "12.45", "0.61", "-1.20", "2.34", "0.54", "1.10", "75.00"],
        "“gazpacho” with “sweet”",
    ]
    assert class_seeds(3, "blue whale") == [11910419, 93970656, 26418903]
    drawn = [
        (each.table.counts.tolist(), each.smoothing, each.above, each.below, each.rare)
        for rows, columns in SHAPES
        for each in class_of(100, WORDS[:rows], CONTEXTS[:columns]).values()
    ]
    assert hashlib.sha256(repr(drawn).encode()).hexdigest()[:16] == "29a01446e5907007"


def solved(section):
    """Do a printed sheet as a student would, from nothing but what it says."""
    contexts = [cell.text_content() for cell in section.xpath(".//thead//th")]
    counts = {
        (row[0].text_content(), context): int(cell.text)
        for row in section.xpath(".//tbody/tr")
        for context, cell in zip(contexts, row[1:], strict=True)
    }
    questions = [item.text for item in section.iter("li")]
    named = [tuple(re.findall("“(.*?)”", question)) for question in questions]
    added = float(re.search(r"λ = ([\d.]+)", questions[5])[1])
    total = sum(counts.values())

    def margin(side, name, added=0):
        return sum(count + added for pair, count in counts.items() if pair[side] == name)

    def pmi(pair, added=0):
        whole = total + added * len(counts)
        chance = margin(0, pair[0], added) / whole * margin(1, pair[1], added) / whole
        return math.log2((counts[pair] + added) / whole / chance)

    falls_more = max(named[8][:2], named[8][2:], key=lambda pair: pmi(pair) - pmi(pair, added))
    return [
        counts[named[0]] / total,
        margin(0, named[1][0]) * margin(1, named[1][1]) / total,
        *(pmi(pair) for pair in named[2:5]),
        *(pmi(pair, added) for pair in named[5:7]),
        100 * added * len(contexts) / margin(0, named[7][0], added),
        "“{}” with “{}”".format(*falls_more),
    ]


@pytest.mark.parametrize(("rows", "columns"), SHAPES)
def test_the_key_is_what_a_student_works_out_from_the_printed_sheet(rows, columns):
    sheets = class_of(100, WORDS[:rows], CONTEXTS[:columns])
    printed, keys = (
        html.fromstring(page(sheets)).iter("section") for page in (sheets_page, key_page)
    )
    for section, key, row in zip(printed, keys, key_rows(sheets), strict=True):
        *numbers, pair = solved(section)
        assert section.xpath(".//a/@href") == [row[2]]
        for *answers, named in (row[3:], [bold.text for bold in key.iter("b")]):
            assert list(map(float, answers)) == pytest.approx(numbers, abs=0.005001)
            assert float(answers[0]) == pytest.approx(numbers[0], abs=0.0005001)
            assert named == pair


def test_every_student_gets_other_numbers_and_no_answer():
    sheets = class_of(300)
    assert len({sheet.table.counts.tobytes() for sheet in sheets.values()}) == 300
    said = html.fromstring(sheets_page(sheets)).body.text_content()
    assert not re.search(r"\d\.\d\d|log₂", said)


def test_a_phrase_gives_a_class_its_own_seeds_and_a_latecomer_changes_none():
    assert class_seeds(31, " Blue  whale")[:30] == class_seeds(30, "blue whale")
    assert not set(class_seeds(30, "blue whale")) & set(class_seeds(30, "red whale"))


def test_a_teachers_words_stay_text_and_leave_the_numbers_alone():
    words = ("<script>", "=1+1", "a&b", "</table>")
    sheets = class_of(2, words)
    for page in (sheets_page, key_page):
        tree = html.fromstring(page(sheets))
        assert tuple(tree.xpath("//tbody//bdi/text()")[:4]) == words
        assert not tree.xpath("//script | //link | //*[@src]")
    assert [row[:-1] for row in key_rows(sheets)] == [row[:-1] for row in key_rows(class_of(2))]


def test_a_table_that_is_too_small_is_refused():
    with pytest.raises(InputError, match="3 or 4 words"):
        Worksheet.of(1, WORDS[:2])
