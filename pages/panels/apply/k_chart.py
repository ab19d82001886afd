"""A chart against k, on which a click sets k."""

from typing import Any

import plotly.graph_objects as go

from pages.shell.charts import chart
from pages.shell.visitor import Visitor

HINT = ":gray[· click to set k]"


def show(visitor: Visitor, figure: go.Figure, name: str, about: str) -> None:
    def set_k(selection: Any) -> None:
        if selection["points"]:
            visitor.change(k=round(selection["points"][0]["x"]))

    chart(figure, name, about, on_select=set_k, toolbar=False)
