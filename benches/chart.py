"""Throughputs as an SVG: one panel of bars for each scene, all on one linear scale."""

from collections.abc import Iterator
from html import escape
from typing import Literal, NamedTuple

from harness import figure, printable

# An image cannot see the theme of its page, so these are legible on both white and black.
TEXT, ACCENT, GREY = "#737c87", "#2f7de1", "#8c959f"
PAINT = {
    "ours": f'fill="{ACCENT}"',
    "peer": f'fill="{GREY}"',
    "floor": f'fill="{GREY}" fill-opacity="0.35"',
}
TITLE = "Megabytes a second. sceneskim builds the hierarchy and writes JSON; the others only parse."
LABELS, PANEL, LONGEST, ROW, TOP = 180, 220, 155, 26, 62


class Bar(NamedTuple):
    label: str
    # None where the tool did not run.
    speed: float | None
    kind: Literal["ours", "peer", "floor"]


def text(x: float, y: float, content: str, style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}"{style}>{escape(printable(content))}</text>'


def emphasis(bar: Bar) -> str:
    return f' font-weight="600" fill="{ACCENT}"' if bar.kind == "ours" else ""


def panel(x: int, name: str, bars: list[Bar], fastest: float) -> Iterator[str]:
    yield text(x, TOP - 12, name, ' font-weight="600"')
    for row, bar in enumerate(bars):
        y = TOP + row * ROW
        length = max(1, bar.speed / fastest * LONGEST) if bar.speed else 0
        yield f'<rect x="{x}" y="{y}" width="{length:.1f}" height="18" {PAINT[bar.kind]}/>'
        value = figure(bar.speed) if bar.speed else "no result"
        yield text(x + length + 6, y + 14, value, emphasis(bar))


def draw(panels: dict[str, list[Bar]]) -> str:
    """Every panel must list the same tools in the same order."""
    first = next(iter(panels.values()))
    fastest = max(bar.speed or 0 for bars in panels.values() for bar in bars)
    width, height = LABELS + PANEL * max(3, len(panels)), TOP + ROW * len(first)
    parts = [f"<title>{TITLE}</title>", text(0, 16, TITLE)]
    for row, bar in enumerate(first):
        style = ' text-anchor="end"' + emphasis(bar)
        parts.append(text(LABELS - 10, TOP + row * ROW + 14, bar.label, style))
    for column, (name, bars) in enumerate(panels.items()):
        parts += panel(LABELS + column * PANEL, name, bars, fastest)
    frame = f'width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img"'
    font = f'font-family="Helvetica, Arial, sans-serif" font-size="14" fill="{TEXT}"'
    return "\n".join(
        [f'<svg xmlns="http://www.w3.org/2000/svg" {frame} {font}>', *parts, "</svg>\n"]
    )
