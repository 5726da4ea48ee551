"""A workbook as the XML files inside it, of which only those that are edited get written anew.

openpyxl would drop shapes, threaded comments and the results of all formulas when it saves, and
would redraw the charts.
"""

import io
import posixpath
from itertools import count
from typing import Any
from urllib.parse import unquote
from zipfile import ZIP_DEFLATED, ZipFile

from lxml import etree
from openpyxl.utils import coordinate_to_tuple
from openpyxl.utils.escape import unescape

from simkit.sheets.cell_edits import Cell

Element = Any  # lxml has no types
CONTENT_TYPES = "[Content_Types].xml"
SPREADSHEET_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.{}+xml"
PARSER = etree.XMLParser(resolve_entities=False)


def add_child(parent: Element, tag: str, position: int | None = None, /, **values: str) -> Element:
    """Give `parent` a child `tag` of its own namespace, at `position` or last, and return it."""
    child = etree.SubElement(parent, etree.QName(etree.QName(parent).namespace, tag), values)
    if position is not None:
        parent.insert(position, child)
    return child


def local_name(element: Element) -> str:
    """Return the tag of `element` without its namespace."""
    return str(element.tag).rpartition("}")[2]


def unescaped(text: str) -> str:
    """Undo a workbook's escapes in `text`, joining the halves of an emoji: _xD83D__xDE00_."""
    return unescape(text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def cells_in(tab: Element) -> dict[Cell, Element]:
    """Return the cells of a `tab` by position, and number those that leave their position out."""
    cells = {}
    number = 0
    for row in tab.iterfind("{*}sheetData/{*}row"):
        number, column = int(row.get("r", number + 1)), 0
        row.set("r", str(number))
        for cell in row.iterfind("{*}c"):
            column = coordinate_to_tuple(cell.get("r"))[1] if cell.get("r") else column + 1
            cell.set("r", str(Cell(number, column)))
            cells[Cell(number, column)] = cell
    return cells


class Package:
    """The parts of a workbook, which is a zip file.

    Args:
        data: The content of the workbook's file.

    Attributes:
        main: The name of the part that lists the tabs.
        tabs: The name of each tab's part, by the tab's name.
    """

    def __init__(self, data: bytes) -> None:
        with ZipFile(io.BytesIO(data)) as archive:
            self._parts = {name: archive.read(name) for name in archive.namelist()}
        self._trees: dict[str, Element] = {}
        self._edited: set[str] = set()
        [self.main] = self.related("", "officeDocument").values()
        parts = self.related(self.main, "")
        self.tabs = {
            unescaped(sheet.get("name")): parts[link]
            for sheet in self.read(self.main).iterfind("{*}sheets/{*}sheet")
            if (link := sheet.get(_link_attribute(sheet))) in parts
        }

    def read(self, part: str) -> Element:
        """Return the XML of `part`. Changes to it are saved only if `edit` is called too."""
        if part not in self._trees:
            self._trees[part] = etree.fromstring(self._parts[part], PARSER)
        return self._trees[part]

    def edit(self, part: str) -> Element:
        """Return the XML of `part`, to be changed."""
        self._edited.add(part)
        return self.read(part)

    def related(self, part: str, kind: str) -> dict[str, str]:
        """Return the parts of a `kind`, such as "styles", that `part` links to, by their ids."""
        if _links_of(part) not in self._parts:
            return {}
        folder = posixpath.join("/", posixpath.dirname(part))
        targets = {
            link.get("Id"): posixpath.normpath(posixpath.join(folder, unquote(link.get("Target"))))
            for link in self.read(_links_of(part)).iterfind("{*}Relationship")
            if link.get("Type").endswith(kind)
        }
        return {link: path[1:] for link, path in targets.items() if path[1:] in self._parts}

    def add(self, kind: str, content: str) -> tuple[str, str]:
        """Add a part of a `kind` whose root element holds `content`, and return its name and id."""
        links = self.edit(_links_of(self.main))
        taken = {link.get("Id") for link in links} | set(self._parts)
        folder = posixpath.dirname(self.main)
        names = ((f"simkit{n}", posixpath.join(folder, f"simkit{n}.xml")) for n in count(1))
        link, part = next(pair for pair in names if taken.isdisjoint(pair))
        root = "styleSheet" if kind == "styles" else kind
        namespace = etree.QName(self.read(self.main)).namespace
        self._parts[part] = f'<{root} xmlns="{namespace}">{content}</{root}>'.encode()
        kinds = etree.QName(self._link_attribute()).namespace
        target = posixpath.basename(part)
        add_child(links, "Relationship", Id=link, Type=f"{kinds}/{kind}", Target=target)
        content_type = SPREADSHEET_TYPE.format(kind)
        add_child(
            self.edit(CONTENT_TYPES), "Override", PartName=f"/{part}", ContentType=content_type
        )
        return part, link

    def add_tab(self, name: str, content: str) -> Element:
        """Add a last tab called `name`, whose root element holds `content`, and return its XML."""
        self.tabs[name], link = self.add("worksheet", content)
        sheets = self.edit(self.main).find("{*}sheets")
        number = 1 + max(int(sheet.get("sheetId")) for sheet in sheets.iterfind("{*}sheet"))
        add_child(sheets, "sheet", name=name, sheetId=str(number)).set(self._link_attribute(), link)
        return self.edit(self.tabs[name])

    def remove(self, kind: str) -> None:
        """Remove the workbook's parts of a `kind`, such as "calcChain"."""
        for link, part in self.related(self.main, kind).items():
            del self._parts[part]
            for name, key, value in (
                (_links_of(self.main), "Id", link),
                (CONTENT_TYPES, "PartName", f"/{part}"),
            ):
                entries = self.edit(name)
                entries[:] = [entry for entry in entries if entry.get(key) != value]

    def to_bytes(self) -> bytes:
        """Return the content of the workbook's file."""
        data = io.BytesIO()
        with ZipFile(data, "w", ZIP_DEFLATED) as archive:
            for name, content in self._parts.items():
                if name in self._edited:
                    content = etree.tostring(self._trees[name], encoding="UTF-8", standalone=True)
                archive.writestr(name, content)
        return data.getvalue()

    def _link_attribute(self) -> str:
        return _link_attribute(self.read(self.main).find("{*}sheets/{*}sheet"))


def _links_of(part: str) -> str:
    folder, name = posixpath.split(part)
    return posixpath.join(folder, "_rels", f"{name}.rels")


def _link_attribute(sheet: Element) -> str:
    """Return the full name of `r:id`, whose namespace is another in Strict Open XML."""
    return next((str(name) for name in sheet.attrib if name.endswith("}id")), "id")
