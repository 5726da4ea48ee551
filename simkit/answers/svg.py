"""A chart as SVG to stand in a page. Its text stays text, so the browser's fonts show any name."""

import io

import matplotlib
from lxml import etree
from markupsafe import Markup
from matplotlib.figure import Figure

from simkit.answers.result import Chart, PriceChart
from simkit.names import printable

SVG = "{http://www.w3.org/2000/svg}"
POINT_ID = "point-"  # followed by the index of a card of a price chart


def as_svg(figure: Figure, chart: Chart, name: str) -> Markup:
    """Return `figure`, on which `chart` is drawn, as an element.

    `name` must be that of no other chart of the page, as the element's ids are made from it.
    """
    file = io.StringIO()
    figure.set_layout_engine("none")  # it is laid out already
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": name}):
        figure.savefig(file, format="svg")
    parser = etree.XMLParser(remove_blank_text=True, remove_comments=True)
    svg = etree.fromstring(file.getvalue().encode(), parser)
    # Its style would hold for the whole page, and its metadata has the date.
    etree.strip_elements(svg, f"{SVG}style", f"{SVG}metadata")
    for group in svg.iter(f"{SVG}g"):
        group_id = str(group.attrib.pop("id", ""))
        if isinstance(chart, PriceChart) and group_id.startswith(POINT_ID):
            card = chart.cards[int(group_id.removeprefix(POINT_ID))]
            etree.SubElement(group, f"{SVG}title").text = printable(f"{card.name}: {card.category}")
    del svg.attrib["width"], svg.attrib["height"]
    svg.attrib.update({"role": "img", "aria-label": printable(chart.title)})
    return Markup(" ".join(etree.tostring(svg, encoding="unicode").split()))
