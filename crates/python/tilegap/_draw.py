"""HTML for notebooks. It takes its colours from the page, so it suits light and dark themes."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape

MAX_CELLS = 1024
MAX_MOVES = 2000
"""A longer solution is not played, since its picture would swell the notebook's file."""
_TINT = "background:rgba(128,128,128,.18);"
_BAR = "background:#3b82f6;"


def grid(position: str, label: str = "") -> str:
    """A board or a table of cards, from its text with `/` between rows."""
    rows = [row.split() for row in position.split("/")]
    if len(rows) * len(rows[0]) > MAX_CELLS:
        return f"<p>a {len(rows[0])}x{len(rows)} board, too large to draw</p>"
    cells = "".join(_cell(cell) for row in rows for cell in row)
    return (
        f'<div style="display:inline-block;vertical-align:top;margin:0 1em .5em 0">'
        f"<small>{escape(label)}</small>"
        f'<div style="display:grid;gap:2px;grid-template-columns:repeat({len(rows[0])},2.2em)">'
        f"{cells}</div></div>"
    )


def _cell(name: str) -> str:
    if name in ("0", "--"):
        return '<span style="border:1px dashed rgba(128,128,128,.4);border-radius:4px"></span>'
    colour = "color:#e5484d;" if name[-1] in "HD" else ""
    name = name[:-1] + name[-1].translate(str.maketrans("CHSD", "♣♥♠♦"))
    style = f"{_TINT}{colour}border-radius:4px;text-align:center;line-height:2.2em"
    return f'<span style="{style}">{escape(name)}</span>'


def steps(positions: Sequence[Sequence[Sequence[int]]]) -> str:
    """The boards on the way to the goal, folded away."""
    texts = ("/".join(" ".join(map(str, row)) for row in rows) for rows in positions)
    grids = "".join(grid(text, str(number)) for number, text in enumerate(texts))
    return f"<details><summary>each position</summary>{grids}</details>"


def bars(spans: Iterable[tuple[str, float, float, str]]) -> str:
    """For each span: a label, a bar between two shares of the width, and a note."""
    rows = "".join(
        f'<span style="text-align:right">{escape(label)}</span><div style="{_TINT}">'
        f'<div style="{_BAR}height:100%;min-width:1px;margin-left:{low:.2%};'
        f'width:{high - low:.2%}"></div></div><span>{escape(note)}</span>'
        for label, low, high, note in spans
    )
    columns = "grid-template-columns:max-content 20em max-content"
    return f'<div style="display:grid;gap:2px .6em;{columns}">{rows}</div>'


def table(records: Sequence[Mapping[str, object]]) -> str:
    """A row for each record, under the names of the first one's fields."""

    def row(tag: str, values: Iterable[object]) -> str:
        texts = (f"{v:.3g}" if isinstance(v, float) else "" if v is None else v for v in values)
        return "<tr>" + "".join(f"<{tag}>{escape(str(text))}</{tag}>" for text in texts) + "</tr>"

    rows = "".join(row("td", record.values()) for record in records)
    return f"<table>{row('th', records[0] if records else ())}{rows}</table>"


def curve(values: Sequence[int]) -> str:
    """A line through `values`, or through about a thousand of them, above a base of zero."""
    top, stride = max(*values, 1), len(values) // 1000 + 1
    points = " ".join(f"{x},{top - values[x]}" for x in range(0, len(values), stride))
    return (
        f'<svg viewBox="0 0 {max(len(values) - 1, 1)} {top}" preserveAspectRatio="none" '
        f'style="{_TINT}width:30em;height:8em"><title>the moves left, from 0 to {top}</title>'
        f'<polyline points="{points}" fill="none" stroke="#3b82f6" stroke-width="2" '
        'vector-effect="non-scaling-stroke"/></svg>'
    )


def figure(picture: str, verdict: str, note: str | None = None, more: str = "") -> str:
    """A picture, with its verdict and a line of plain text below it."""
    if note and len(note) > 2000:
        note = note[:2000] + "…"
    line = f'<div style="overflow-wrap:anywhere">{escape(note)}</div>' if note else ""
    return f"<div>{picture}<div><strong>{escape(verdict)}</strong></div>{line}{more}</div>"
