"""A web page that needs no network, in the reader's light or dark theme."""

from collections.abc import Iterable
from html import escape

import plotly.graph_objects as go

from embedlab import __version__

_STYLE = """
:root { color-scheme: light dark; --st-background-color: white; --st-primary-color: #0072B2; }
body { font: 15px/1.5 system-ui, sans-serif; max-width: 72rem; margin: 2rem auto; padding: 0 1rem; }
body { color: #222; background: var(--st-background-color); overflow-wrap: anywhere; }
@media screen and (prefers-color-scheme: dark) {
  :root { --st-background-color: #14171c; --st-primary-color: #56B4E9; }
  body { color: #eee; }
}
table { overflow-wrap: normal; }
.finding { font-size: 1.2rem; font-weight: 600; }
.note { background: rgba(230, 159, 0, 0.14); padding: 0.5rem 0.8rem; border-radius: 0.4rem; }
.small { font-size: 0.875rem; opacity: 0.8; }
h1 { font-size: clamp(1.4rem, 5vw, 2rem); line-height: 1.2; }
pre { white-space: pre-wrap; font-size: 0.8rem; }
.js-plotly-plot :is(.cartesianlayer, .infolayer, .shapelayer) text { fill: currentColor !important }
"""


def page(title: str, body: Iterable[str], style: str = "") -> str:
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<meta name="generator" content="embedlab {__version__}">'
        f"<title>{escape(title)}</title><style>{_STYLE}{style}</style></head>\n"
        f"<body>\n<h1>{escape(title)}</h1>\n" + "\n".join(body) + "\n</body></html>\n"
    )


def paragraph(text: str, kind: str = "") -> str:
    return f'<p class="{kind}">{escape(text)}</p>'


def for_any_theme(figure: go.Figure) -> go.Figure:
    """The figure with a transparent background, so that it suits a light or a dark page."""
    clear = "rgba(0,0,0,0)"
    grid = {"gridcolor": "rgba(128,128,128,0.2)"}
    figure.update_layout(template="plotly_white", paper_bgcolor=clear, plot_bgcolor=clear)
    # A finger on a chart must scroll the page, and not zoom.
    figure.update_layout(dragmode=False, modebar={"bgcolor": clear, "color": "gray"})
    return figure.update_xaxes(grid).update_yaxes(grid)
