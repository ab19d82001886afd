"""One HTML file with the findings, the charts, the checks and the methods, which needs no network."""

from typing import Any

import plotly.io as pio
from plotly.offline import get_plotlyjs

from pca_core.analysis import headline
from pca_core.analysis.assumptions import assumptions, assumptions_sentence
from pca_core.export.charts import CHARTS, chart_of_view, on_paper
from pca_core.export.methods import methods
from pca_core.export.tables import is_rotated
from pca_core.export.templating import render
from pca_core.figures.theme import CONFIG, Canvas
from pca_core.phrases import percent
from pca_core.result import Result
from pca_core.version import RELEASE
from pca_core.view import View

DESCRIBED_COMPONENTS = 10
WIDE, LOW, HALF = Canvas(860, 520), Canvas(860, 380), Canvas(420, 380)


def report(result: Result, view: View | None = None) -> str:
    view, checks = view or View(), assumptions(result)
    dominant = headline.dominant_row(result)
    return render(
        "report.html",
        name=result.dataset.name,
        version=RELEASE,
        title=headline.variance_sentence(result),
        findings=[*headline.driver_sentences(result, view), *([dominant.sentence] if dominant else [])],
        preparation=headline.remarks(result),
        projection=_chart(chart_of_view(result, view), result, view, WIDE),
        scree=_chart("scree", result, view, HALF),
        loadings=_chart("loadings", result, view, HALF),
        rotated=_chart("rotated-loadings", result, view, LOW) if is_rotated(result, view) else None,
        outliers=_chart("outliers", result, view, LOW),
        components=_components(result, view),
        k=result.k,
        verdict=assumptions_sentence(checks),
        checks=checks,
        notices=result.notices,
        methods=methods(result, view),
        config=CONFIG,
        plotly=get_plotlyjs(),
    )


def _chart(name: str, result: Result, view: View, canvas: Canvas) -> dict[str, Any]:
    # Plotly's JSON has <, > and / escaped, so no label can end the script element that holds it.
    figure = pio.to_json(on_paper(name, result, view, canvas), validate=False)
    return {"name": name, "title": CHARTS[name].title, "height": canvas.height, "figure": figure}


def _components(result: Result, view: View) -> list[dict[str, str]]:
    return [
        {
            "title": view.title(at),
            "eigenvalue": f"{result.model.eigenvalues[at - 1]:.4g}",
            "share": percent(result.share_of([at]), 1),
            "cumulative": percent(result.share_of(range(1, at + 1)), 1),
            "drivers": headline.drivers(result, at),
        }
        for at in result.model.kept[:DESCRIBED_COMPONENTS]
    ]
