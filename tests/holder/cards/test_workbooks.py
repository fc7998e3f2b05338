"""The samples were saved by LibreOffice; the rest are written by openpyxl, or here as XML."""

import datetime
import io
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook, load_workbook

from holder.cards.checking import check_deck
from holder.cards.deck import parse_deck
from holder.cards.problems import DeckError, Flaw
from holder.cards.template import make_template
from tests.holder.cards.decks import CLUES, FORMATS, HEADER, card, load_deck

WITCH = ["Witch", *CLUES]


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def workbook(*rows):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    return book


def cards(data):
    return parse_deck(data, "mine.xlsx").cards


def parts_of(sample):
    with zipfile.ZipFile(FORMATS / sample) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(parts, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def edited(sample, old, new):
    parts = parts_of(sample)
    assert any(old.encode() in part for part in parts.values())
    return zipped({name: part.replace(old.encode(), new.encode()) for name, part in parts.items()})


def ods(rows, before=""):
    content = f'<d xmlns:t="t">{before}<t:table t:name="A">{ods_row(HEADER)}{rows}</t:table></d>'
    return zipped({"content.xml": content})


def ods_row(cells, attributes=""):
    texts = "".join(f"<t:table-cell><t:p>{cell}</t:p></t:table-cell>" for cell in cells)
    return f"<t:table-row {attributes}>{texts}</t:table-row>"


@pytest.mark.parametrize("sample", ["deck-v1.xlsx", "deck-v1.ods"])
def test_a_workbook_holds_what_its_csv_does(sample):
    found = load_deck(FORMATS / sample)
    assert found == load_deck(FORMATS / "deck-v1.csv")
    assert [each.line for each in found] == [3, 4]


def test_a_title_a_margin_gaps_notes_and_a_cell_in_the_far_corner():
    book = workbook(["Our cards"], [], [None, *HEADER], [], [None, *WITCH, None, "a note"])
    book.active["XFD1048576"] = "stray"
    [found] = cards(saved(book))
    assert (found, found.line, found.faults) == (card(), 5, ())


def test_numbers_read_as_shown_and_dates_and_empty_formulas_are_named():
    row = [1984, 0.1 + 0.2, True, datetime.date(2024, 5, 4), "=A1&B1", "#REF!"]
    [found] = cards(saved(workbook(HEADER, row)))
    assert (found.name, *found.clues[:3]) == ("1984", "0.3", "TRUE", "2024-05-04")
    assert [(fault.field, fault.flaw) for fault in found.faults] == [
        ("clue3", Flaw.DATE),
        ("clue4", Flaw.BROKEN_FORMULA),
        ("clue5", Flaw.BROKEN_FORMULA),
    ]


def test_every_visible_sheet_with_a_header_is_read():
    book = workbook(["Name", "Age"], ["Ann", 8])
    for title in ("Easy", "Old", "Hard"):
        sheet = book.create_sheet(title)
        sheet.append(HEADER)
        sheet.append([f"{title} witch", *CLUES])
    book["Old"].sheet_state = "hidden"
    found = [(each.name, each.sheet, each.line) for each in cards(saved(book))]
    assert found == [("Easy witch", "", 2), ("Hard witch", "Hard", 2)]
    book["Hard"]["F1"] = None
    with pytest.raises(DeckError, match=r"mine.xlsx\[Hard\]:1: .* no column for clue5"):
        cards(saved(book))


def test_cards_on_a_sheet_with_no_header_are_not_lost_in_silence():
    book = workbook(HEADER, WITCH)
    book.create_sheet("Class").append(["Ann", 8])
    book.create_sheet("More").append(["Robot", *CLUES])
    review = check_deck(parse_deck(saved(book), "mine.xlsx"))
    assert [each.text for each in review.general] == [
        'the sheet "More" has no header row, so it was not read'
    ]
    assert review.is_printable


def test_excels_runs_readings_and_escapes():
    rich = "<r><t>Old_x000D_\nWi</t></r><r><t>tch</t></r><rPh><t>ウィッチ</t></rPh>"
    data = edited("deck-v1.xlsx", '<t xml:space="preserve">Witch</t>', rich)
    assert cards(data)[1] == card("Old Witch")


def test_opendocuments_spans_spaces_comments_repeats_and_hidden_sheets():
    name = (
        "Old<t:s/><t:span>Wi</t:span>tch</t:p><t:annotation><t:p>Nice</t:p></t:annotation><t:p>II"
    )
    blank = '<t:table-row t:number-rows-repeated="1000000"><t:table-cell/></t:table-row>'
    repeated = ods_row([name, "Dot"]).replace(
        "<t:table-cell><t:p>Dot", '<t:table-cell t:number-columns-repeated="99999"><t:p>Dot'
    )
    hidden = '<t:style t:name="h"><t:x t:display="false"/></t:style><t:table t:style-name="h">'
    hidden += f"{ods_row(HEADER)}{ods_row(WITCH)}</t:table>"
    [found] = cards(ods(blank + repeated + blank, hidden))
    assert (found.name, found.clues, found.line) == ("Old Witch II", ("Dot",) * 5, 1_000_002)


REFUSED = {
    "no header": (lambda: saved(workbook(WITCH)), "has no header row"),
    "no cards": (lambda: saved(workbook(HEADER)), "has no cards"),
    "version": (lambda: saved(workbook(["Deck format", 2], HEADER)), ':1: is deck format "2"'),
    "cut short": (lambda: saved(workbook(HEADER, WITCH))[:-40], "is damaged"),
    "another zip": (lambda: zipped({"photo.jpg": "x"}), "is not an .xlsx"),
    "entities": (lambda: zipped({"content.xml": '<!DOCTYPE d [<!ENTITY a "b">]><d/>'}), "damaged"),
    "bzip2": (lambda: zipped(parts_of("deck-v1.ods"), zipfile.ZIP_BZIP2), "is damaged"),
    "nesting": (lambda: ods(ods_row(["<t:a>" * 5000 + "</t:a>" * 5000])), "is damaged"),
    "bytes": (lambda: zipped({"content.xml": bytes(65 * 2**20)}), r"unpacked \(64 MiB"),
    "tags": (lambda: ods("<a/>" * 1_500_001), r"unpacked \(1500000 XML tags"),
    "long cell": (lambda: ods(ods_row(["x" * 20_001])), ":2: this line is over"),
    "repeated text": (
        lambda: ods(ods_row([""] * 6 + ["x" * 19_000], 't:number-rows-repeated="999999999"')),
        r"unpacked \(24000000 characters",
    ),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_bad_workbook_is_refused_with_its_cause(case):
    make, message = REFUSED[case]
    with pytest.raises(DeckError, match=message):
        cards(make())


@settings(max_examples=100)
@given(st.sampled_from(["deck-v1.xlsx", "deck-v1.ods"]), st.randoms(use_true_random=False))
def test_damage_gives_cards_or_a_message(sample, chance):
    parts = parts_of(sample)
    name = chance.choice([name for name in parts if name.endswith((".xml", ".rels"))])
    pieces = parts[name].split(b'"')
    pieces[chance.randrange(len(pieces))] = chance.choice([b"", b"-1", b"nan", b"9" * 30, b"../x"])
    with suppress(DeckError):
        assert check_deck(parse_deck(zipped(parts | {name: b'"'.join(pieces)}), sample)).cards


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_template_is_all_text_and_can_be_filled_in(language):
    book = load_workbook(io.BytesIO(make_template(".xlsx", language)))
    assert {cell.data_type for sheet in book for row in sheet for cell in row} == {"s"}
    assert book.active.column_dimensions["A"].number_format == "@"
    book.active.append(WITCH)
    assert cards(saved(book))[1:] == (card(),)
