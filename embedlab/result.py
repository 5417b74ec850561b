"""What every result offers: one sentence, a table, JSON and, where there is one, a chart."""

from abc import ABC, abstractmethod
from html import escape
from typing import TYPE_CHECKING, Any

from embedlab.citation import Citable

if TYPE_CHECKING:
    import pandas as pd
    from plotly.graph_objects import Figure


class Result(Citable, ABC):
    """What an analysis gives: a `sentence`, a table, JSON, a citation and often a chart.

    The library, the commands and the pages all show these, and so cannot disagree.
    """

    @property
    @abstractmethod
    def sentence(self) -> str:
        """The finding, in plain words."""

    @abstractmethod
    def to_frame(self) -> "pd.DataFrame":
        """Give the figures as a table.

        Returns
        -------
        pandas.DataFrame
            Its numbers are numbers, not formatted text.

        Examples
        --------
        >>> sweep = embedlab.sweep("toy", embedlab.Dirichlet(dim=20), values=[0, 0.1], pairs="MEN")
        >>> len(sweep.to_frame()) > 0
        True
        """

    @abstractmethod
    def to_json(self) -> dict[str, Any]:
        """Give what the matching command prints with `--json`.

        Returns
        -------
        dict
            Plain values that `json.dumps` can write.

        Examples
        --------
        >>> embedlab.count("toy", window=2).to_json()["window"]
        2
        """

    def plot(self) -> "Figure":
        """Draw the chart that the app shows for this result.

        Returns
        -------
        plotly.graph_objects.Figure
            A notebook shows it. Elsewhere, call its `show()` or `write_html(path)`.

        Raises
        ------
        InputError
            If this kind of result has no chart.

        Examples
        --------
        >>> sweep = embedlab.sweep("toy", embedlab.Dirichlet(dim=20), values=[0, 0.1], pairs="MEN")
        >>> sweep.plot().write_html("sweep.html", include_plotlyjs="cdn")
        """
        # This import points up the layers, so that a notebook can write `result.plot()`.
        from embedlab.charts.results import figure_of

        return figure_of(self)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.sentence}>"

    def _repr_html_(self) -> str:
        table = self.to_frame().to_html(
            index=False, border=0, max_rows=50, na_rep="–", float_format="{:.3g}".format
        )
        return f"<p>{escape(self.sentence)}</p>{table}"


def records(frame: "pd.DataFrame") -> list[dict[str, Any]]:
    """A table as JSON has it: a column's name is in lower case, with underscores."""
    return frame.rename(columns=lambda name: name.lower().replace(" ", "_")).to_dict("records")
