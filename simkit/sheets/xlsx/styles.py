"""Adding cell styles to a user's workbook, without changing those that it has."""

from copy import deepcopy

from lxml import etree

from simkit.sheets.xlsx.package import Element, Package, add_child, local_name

YELLOW, ORANGE = "FFFFF2A8", "FFE07B00"
# The lists of a style sheet, in the order that they must have.
LISTS = ("numFmts", "fonts", "fills", "borders", "cellStyleXfs", "cellXfs")
# A spreadsheet takes the first entries of these lists to be as here, so no new one may be there.
FIRST_ENTRIES = {
    "fonts": ['<font><sz val="11"/><name val="Calibri"/></font>'],
    "fills": [f'<fill><patternFill patternType="{kind}"/></fill>' for kind in ("none", "gray125")],
    "borders": ["<border/>"],
    "cellXfs": ['<xf numFmtId="0" fontId="0" fillId="0" borderId="0"/>'],
}


class Styles:
    """The styles of a workbook. A cell names its style by a number, which is given here as text.

    Args:
        package: The workbook.
    """

    def __init__(self, package: Package) -> None:
        part = next(iter(package.related(package.main, "styles").values()), None)
        self._root = package.edit(part or package.add("styles", "")[0])
        self._add_first_entries()
        self._old = {name: list(self._list(name)) for name in FIRST_ENTRIES}
        self._marked: dict[tuple[str, bool], str] = {}
        self._yellow, fill = self._add("fills", "fill")
        add_child(add_child(fill, "patternFill", patternType="solid"), "fgColor", rgb=YELLOW)
        self._frame, border = self._add("borders", "border")
        for side in ("left", "right", "top", "bottom"):
            add_child(add_child(border, side, style="medium"), "color", rgb=ORANGE)

    def marked(self, style: str, is_text: bool) -> str:
        """Return a style like `style` with an orange frame, and yellow if it has no colour.

        Args:
            style: The style that the cell has.
            is_text: Whether the cell must stay text when it is edited, though it begins with `=`.
        """
        if (style, is_text) not in self._marked:
            number, new = self._copy(style)
            new.attrib.update({"borderId": self._frame, "applyBorder": "1"})
            fill = self._old_entry("fills", new.get("fillId", "")).find("{*}patternFill")
            if fill is not None and fill.get("patternType", "none") == "none":
                new.attrib.update({"fillId": self._yellow, "applyFill": "1"})
            if is_text:
                new.set("quotePrefix", "1")
            self._marked[style, is_text] = number
        return self._marked[style, is_text]

    def wrapped_text(self, bold: bool) -> str:
        """Return a new style for text that wraps and is never taken for a formula."""
        number, new = self._add("cellXfs", "xf")
        new.attrib.update({"numFmtId": "0", "fillId": "0", "borderId": "0", "fontId": "0"})
        new.attrib.update({"quotePrefix": "1", "applyAlignment": "1", "applyFont": "1"})
        add_child(new, "alignment", horizontal="left", vertical="top", wrapText="1")
        if bold:
            font_number, font = self._add("fonts", "font")
            font.extend(map(deepcopy, self._list("fonts")[0]))
            if font.find("{*}b") is None:
                add_child(font, "b", 0)
            new.set("fontId", font_number)
        return number

    def _add_first_entries(self) -> None:
        """Some programs write a style sheet that lacks some of its lists, or all of them."""
        namespace = etree.QName(self._root).namespace
        for name, entries in FIRST_ENTRIES.items():
            if self._list(name) is None:
                earlier = LISTS[: LISTS.index(name)]
                add_child(self._root, name, sum(local_name(each) in earlier for each in self._root))
            lacking = "".join(entries[len(self._list(name)) :])
            self._list(name).extend(etree.fromstring(f'<a xmlns="{namespace}">{lacking}</a>'))

    def _old_entry(self, name: str, number: str) -> Element:
        """Return an entry of the workbook's own. A `number` that names none means the first."""
        entries = self._old[name]
        return entries[int(number) if number.isdecimal() and int(number) < len(entries) else 0]

    def _list(self, name: str) -> Element:
        return self._root.find(f"{{*}}{name}")

    def _add(self, name: str, tag: str) -> tuple[str, Element]:
        entries = self._list(name)
        entry = add_child(entries, tag)
        entries.set("count", str(len(entries)))
        return str(len(entries) - 1), entry

    def _copy(self, style: str) -> tuple[str, Element]:
        old = self._old_entry("cellXfs", style)
        number, new = self._add("cellXfs", "xf")
        new.attrib.update(old.attrib)
        new.extend(map(deepcopy, old))
        return number, new
