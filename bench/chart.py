"""Draws ratios as bars, in SVG."""

from xml.sax.saxutils import escape

LABELS, BARS, ROW = 400, 320, 28


def bars(rows: list[tuple[str, float, float]]) -> str:
    """Each row is a label, a ratio, and the goal that a mark shows."""
    unit, bottom = BARS / max(max(ratio, goal) for _, ratio, goal in rows), ROW * (len(rows) + 1)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{LABELS + BARS + 60}" '
        f'height="{bottom + 8}" font-family="sans-serif" font-size="13">',
        '<rect width="100%" height="100%" fill="white"/>',
        f'<text x="{LABELS}" y="18" font-weight="bold">Times as fast (the mark is the goal)</text>',
    ]
    for index, (label, ratio, goal) in enumerate(rows, start=1):
        top, end = ROW * index, LABELS + unit * max(ratio, goal)
        parts += [
            f'<text x="{LABELS - 8}" y="{top + 15}" text-anchor="end">{escape(label)}</text>',
            f'<rect x="{LABELS}" y="{top}" width="{unit * ratio:.0f}" height="20" fill="#5b8fc7"/>',
            f'<rect x="{LABELS + unit * goal - 1:.0f}" y="{top - 2}" width="2" height="24"/>',
            f'<text x="{end + 6:.0f}" y="{top + 15}">{ratio:.2f}</text>',
        ]
    return "\n".join([*parts, "</svg>\n"])
