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
_REFERENCE = re.compile(r"([A-Za-z]+)([0-9]+)")


def worksheets(data: bytes) -> Iterator[list[list[str]]]:
    """The rows of each visible worksheet, from row 1."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        _check_size(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for sheet in book.sheets_metadata:
            if sheet.visible == SheetVisibleEnum.Visible:
                rows = book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False, preserve_errors=True)
                yield [[str(getattr(cell, "value", cell)) for cell in row] for row in rows]
    except (CalamineError, zipfile.BadZipFile, zlib.error, OSError, EOFError, ValueError, RuntimeError):
        raise Refusal("That workbook is damaged, or is not XLSX or ODS. Save it again, or as CSV.") from None


def _check_size(data: bytes) -> None:
    """A worksheet is read as a full grid, so a small file with one far cell could fill the memory."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > _UNPACKED_BYTES:
            raise Refusal(f"A workbook unpacks to at most {_UNPACKED_BYTES >> 20} MiB. Save the roster alone, as CSV.")
        for member in archive.infolist():
            content = archive.read(member)
            if b"sheetData" in content or b"table-row" in content:
                parser = expat.ParserCreate()
                parser.StartElementHandler = _Extent().see
                try:
                    parser.Parse(content, True)
                except expat.ExpatError as error:
                    raise ValueError(member.filename) from error
            elif member.filename.endswith(".bin") and "worksheets" in member.filename.split("/")[-2:-1]:
                raise ValueError(member.filename)


class _Extent:
    """Follows a worksheet's XML to its furthest filled cell."""

    def __init__(self) -> None:
        self.row = self.column = self.height = self.width = 0

    def see(self, tag: str, qualified: dict[str, str]) -> None:
        tag = tag.rpartition(":")[2]
        attributes = {name.rpartition(":")[2]: text for name, text in qualified.items()}
        if tag == "table":
            self.row = self.height = self.width = 0
        elif tag in ("row", "table-row"):
            self.row = int(attributes.get("r", self.row + int(attributes.get("number-rows-repeated", 1))))
            self.column = 0
        elif tag in ("c", "table-cell", "covered-table-cell"):
            self.column += int(attributes.get("number-columns-repeated", 1))
            if reference := _REFERENCE.fullmatch(attributes.get("r", "")):
                letters = enumerate(reversed(reference[1].upper()[:8]))
                self.row, self.column = int(reference[2]), sum((ord(c) - 64) * 26**place for place, c in letters)
        if tag in ("v", "is", "p") or any(name.endswith(("value", "value-type")) for name in attributes):
            self.height, self.width = max(self.height, self.row), max(self.width, self.column)
            if self.height * self.width > MOST_CELLS:
                raise Refusal(f"A worksheet spans at most {MOST_CELLS:,} cells. Save the roster alone, as CSV.")
