"""Charts and tables as every page shows them."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from embedlab.tabular.writers import MOST_ROWS, as_csv

ROW_HEIGHT, HEADER_HEIGHT = 30, 38
_FORMATS = {"i": "%,d", "f": "%.3f"}


def chart(figure: go.Figure, key: str, alt: str, **options: Any) -> Any:
    """`alt` says what the chart shows, for those who cannot see it."""
    config = {"displaylogo": False, "toImageButtonOptions": {"filename": key, "scale": 2}}
    config["modeBarButtonsToRemove"] = ["select2d", "zoomIn2d", "zoomOut2d", "autoScale2d"]
    return st.plotly_chart(figure, key=key, alt=alt, config=config, **options)


@st.cache_resource(max_entries=300, ttl=1800, show_spinner=False)
def shared(identity: tuple[object, ...], _draw: Callable[[], go.Figure]) -> go.Figure:
    """A figure that is drawn once for all visitors. `identity` must name all that it depends on.

    It must not be changed afterwards.
    """
    figure = _draw()
    as_dict = figure.to_dict()
    figure.to_dict = lambda: as_dict  # Streamlit asks on every run, and plotly would copy it all.
    return figure


def table(
    frame: pd.DataFrame,
    name: str,
    formats: dict[str, str] | None = None,
    rows: int = 12,
    percent: Sequence[str] = (),
    **options: Any,
) -> Any:
    """A table with its CSV download. Fractions get three decimals unless `formats` differs.

    The `percent` columns hold shares, which the screen shows a hundredfold.
    """
    usual = {
        column: _FORMATS[dtype.kind]
        for column, dtype in frame.dtypes.items()
        if dtype.kind in _FORMATS
    }
    formats = usual | (formats or {})
    columns = {
        column: st.column_config.NumberColumn(format=form) for column, form in formats.items()
    }
    columns |= options.pop("column_config", {})
    box = st.container(key=f"frame {name}", gap=None)
    shown = box.dataframe(
        frame.assign(**{column: 100 * frame[column] for column in percent}),
        hide_index=True,
        column_config=columns,
        placeholder="–",
        key=f"table {name}",
        row_height=ROW_HEIGHT,
        height=HEADER_HEIGHT + ROW_HEIGHT * min(max(len(frame), 1), rows),
        **options,
    )
    with box:
        download(frame, name)
    return shown


def download(frame: pd.DataFrame | Callable[[], pd.DataFrame], name: str) -> None:
    """A function is called only when the button is pressed."""
    st.download_button(
        "CSV",
        lambda: as_csv(frame if isinstance(frame, pd.DataFrame) else frame()),
        f"{name}.csv",
        "text/csv",
        key=f"download {name}",
        on_click="ignore",
        type="tertiary",
        icon=":material/download:",
    )


def file_buttons(label: str, name: str, to_bytes: Callable[[str], bytes], rows: int) -> None:
    """Downloads of a table as `.xlsx`, if it fits in a sheet, and as `.csv`."""
    for suffix in (".xlsx", ".csv") if rows <= MOST_ROWS else (".csv",):
        st.download_button(
            f"{label} ({suffix})",
            partial(to_bytes, suffix),
            f"{name}{suffix}",
            "application/octet-stream",
            on_click="ignore",
            icon=":material/download:",
        )
