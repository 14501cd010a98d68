"""XLSX and ODS files as rows of text."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from xml.parsers import expat

from rollwright.errors import Refusal

MOST_CELLS = 2_000_000
_UNPACKED_BYTES = 50 * 1024 * 1024
_LETTERS = 500_000_000
_DAMAGE = (zipfile.BadZipFile, zlib.error, expat.ExpatError, OSError, EOFError, ValueError, LookupError, RuntimeError)
_REFERENCE = re.compile(r"([A-Za-z]+)([0-9]+)")


def worksheets(data: bytes) -> Iterator[list[list[str]]]:
    """The rows of each visible worksheet, from row 1."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        _check_size(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for sheet in book.sheets_metadata:
            if sheet.visible == SheetVisibleEnum.Visible:
                grid = book.get_sheet_by_name(sheet.name, load_merged_cells=False)
                rows = grid.to_python(skip_empty_area=False, preserve_errors=True)
                yield [[str(getattr(cell, "value", cell)) for cell in row] for row in rows]
    except (CalamineError, *_DAMAGE):
        raise Refusal("That workbook is damaged, or is not XLSX or ODS. Save it again, or as CSV.") from None


def _check_size(data: bytes) -> None:
    """A worksheet is read whole, so a small file with a far cell or a much repeated text could fill the memory."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > _UNPACKED_BYTES:
            raise Refusal(f"A workbook unpacks to at most {_UNPACKED_BYTES >> 20} MiB. Save the roster alone, as CSV.")
        extent = _Extent()
        for member in archive.infolist():
            name, content = member.filename.lower(), archive.read(member)
            if name.endswith("workbook.bin"):
                raise ValueError("A binary workbook cannot be measured.")
            if b"sheetData" in content or b"table-row" in content or "sharedstrings" in name:
                parser = expat.ParserCreate()
                parser.StartElementHandler, parser.CharacterDataHandler = extent.see, lambda t: extent.add(len(t))
                parser.Parse(content, True)


class _Extent:
    """Follows a worksheet's XML to its furthest filled cell."""

    def __init__(self) -> None:
        self.row = self.column = self.height = self.width = 0
        self.rows_repeated = self.filled = self.letters = self.longest = 0

    def add(self, letters: int) -> None:
        self.letters += letters
        self.longest = max(self.longest, self.letters)
        if self.longest * self.filled > _LETTERS:
            raise Refusal("That workbook holds too much text. Save the roster alone, as CSV.")

    def see(self, tag: str, qualified: dict[str, str]) -> None:
        tag = tag.rpartition(":")[2]
        attributes = {name.rpartition(":")[2]: text for name, text in qualified.items()}
        if tag in ("table", "sheetData"):
            self.row = self.height = self.width = 0
        elif tag in ("row", "table-row"):
            self.rows_repeated = abs(int(attributes.get("number-rows-repeated", 1)))
            self.row, self.column = int(attributes.get("r", self.row + self.rows_repeated)), 0
        elif tag == "si":
            self.letters = 0
        elif tag in ("c", "table-cell", "covered-table-cell"):
            repeated = abs(int(attributes.get("number-columns-repeated", 1)))
            self.column, self.letters = self.column + repeated, 0
            if tag == "c" or "value-type" in attributes:
                self.filled += repeated * self.rows_repeated
            if reference := _REFERENCE.fullmatch(attributes.get("r", "")):
                letters = enumerate(reversed(reference[1].upper()[:8]))
                self.row, self.column = int(reference[2]), sum((ord(c) - 64) * 26**place for place, c in letters)
        if tag in ("v", "is", "p") or any(name.endswith(("value", "value-type")) for name in attributes):
            self.height, self.width = max(self.height, self.row), max(self.width, self.column)
            if self.height * self.width > MOST_CELLS:
                raise Refusal(f"A worksheet spans at most {MOST_CELLS:,} cells. Save the roster alone, as CSV.")
        # An ODS file may give text as an attribute, and a run of spaces as a count.
        self.add(len(attributes.get("string-value", "")) + (abs(int(attributes.get("c", 1))) if tag == "s" else 0))
