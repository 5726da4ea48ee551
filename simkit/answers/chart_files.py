"""Writing a chart to a file of its own."""

from pathlib import Path

from simkit.answers.charts import Chart
from simkit.files.writing import write_new


def write_chart(chart: Chart, path: Path) -> None:
    """Draw `chart` into a new PNG file at `path`."""
    from simkit.answers.drawing import draw_png  # matplotlib is slow to import

    write_new(path, draw_png(chart))
