"""What the λ view's tables hold at one step, as the text of each cell."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, TypeAlias

import pandas as pd

from embedlab.analysis.neighbours.lists import Listing
from embedlab.analysis.tuning.sweep import Sweep
from embedlab.analysis.tuning.tables import CHANGE, planted_table, spearman_table
from embedlab.methods.dirichlet import LAMBDA_RULE, LAMBDAS
from embedlab.web.live import Part
from embedlab.wording import counted

Step: TypeAlias = dict[str, Any]

IN_LINKS = tuple(f"{value:.3g}" for value in LAMBDAS)
"""Each step of λ as a link spells it."""
LABELS = tuple(map(LAMBDA_RULE.spell, LAMBDAS))


def slider(value: float, heard: int = 0, put_off: bool = False) -> Part:
    """`heard` numbers the latest move that the server knows of. It may have `put_off` its part."""
    moves = {"heard": heard, "putOff": put_off}
    return Part("slider", {"labels": LABELS, "step": LAMBDAS.index(value), **moves})


def table(
    steps: Sequence[Step | None] | str, words: Sequence[int], clickable: bool = False
) -> Part:
    """`words` are the columns of text. The first of them tells the rows apart.

    The steps may be encoded as JSON already.
    """
    return Part("table", {"steps": steps, "words": words, "key": words[0], "clickable": clickable})


def as_step(caption: str, columns: Mapping[Any, Sequence[Any]], formats: Mapping[str, str]) -> Step:
    """Fractions get three decimals, unless `formats` has a format for their column."""
    cells = [[_cell(value, formats.get(name)) for value in each] for name, each in columns.items()]
    return {"caption": caption, "header": list(columns), "rows": list(zip(*cells, strict=True))}


def _cell(value: Any, form: str | None) -> str:
    if isinstance(value, str):
        return value
    if pd.isna(value):
        return "–"
    return format(value, form or ("z.3f" if isinstance(value, float) else ","))


def scores_frame(sweep: Sweep, value: float) -> pd.DataFrame:
    return (planted_table if sweep.planted else spearman_table)(sweep, value)


def scores_step(sweep: Sweep, value: float) -> Step | None:
    if not (sweep.at(value) and sweep.at(sweep.reference)):
        return None
    frame = scores_frame(sweep, value)
    title = "Planted words" if sweep.planted else "Test sets"
    formats = dict.fromkeys(CHANGE, "+z.1%" if sweep.planted else "+z.3f")
    formats |= {name: ".1%" for name in frame if name.startswith("Found")}
    formats |= {name: ".0f" for name in frame if name.startswith("Rank")}
    preview = " (preview)" if value in sweep.previews else ""
    return as_step(f"{title} at {sweep.rule.spell(value)}{preview}", frame.to_dict("list"), formats)


def scores_table(steps: Sequence[Step | None]) -> Part:
    return table(steps, words=[0, 8])


@lru_cache(maxsize=20_000)
def neighbours_step(name: str, listing: Listing) -> Step:
    caption = name
    if listing.hidden:
        caption += f" · {counted(listing.hidden, 'rarer word')} hidden"
    columns = listing.columns
    if listing.rises is not None:  # No change has no sign.
        columns["Rise"] = ["0" if rise == 0 else rise for rise in listing.rises]
    return as_step(caption, columns, {"Rise": "+d"})
