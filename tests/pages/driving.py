"""Driving the screens with AppTest."""

import base64
import json
from pathlib import Path

import numpy as np
from streamlit.testing.v1 import AppTest

from pages.shell.navigation import screen


def start(name="explore", **query):
    app = AppTest.from_file(Path(__file__).with_name("entry.py"), default_timeout=120)
    app.query_params.update(query)
    run(app)
    return app if name == "explore" else go(app, name)


def run(app_or_widget):
    app = app_or_widget.run()
    assert not app.exception, app.exception[0].stack_trace
    return app


def go(app, name):
    return run(app.switch_page(str(screen(name))))


def tab(app, title):
    """Open the tab of this title on the present screen."""
    name = next(key for key in app.session_state if key.startswith("tabs of "))
    assert title in [found.label for found in app.tabs]
    app.session_state[name.replace("tabs", "open tab")] = title
    return run(app)


def upload(app, content, name="mine.csv"):
    content = content.encode() if isinstance(content, str) else content
    return run(app.sidebar.file_uploader[0].set_value((name, content, "text/csv")))


def widget(widgets, label):
    return next(found for found in widgets if found.label == label)


def visitor(app):
    return app.session_state["visitor"]


def chart(app, name):
    return next(json.loads(found.proto.spec) for found in app.get("plotly_chart") if f"chart-{name}-" in found.proto.id)


def array(plotted):
    """Plotly sends NumPy arrays as base64."""
    if isinstance(plotted, dict):
        return np.frombuffer(base64.b64decode(plotted["bdata"]), plotted["dtype"])
    return np.array(plotted)


def points(traces, axes="xy"):
    """The plotted scores of a projection, in the order of the rows."""
    traces = [trace for trace in traces if "customdata" in trace]
    rows = np.concatenate([array(trace["customdata"]) for trace in traces])
    return np.column_stack([np.concatenate([array(trace[axis]) for trace in traces]) for axis in axes])[rows.argsort()]


def words(app):
    """All the prose on the screen, without Markdown's escapes."""
    kinds = "title", "header", "subheader", "markdown", "caption", "info", "warning", "error", "success", "text"
    text = " ".join(found.value for kind in kinds for found in getattr(app, kind))
    return text.replace("\\", "").replace("\u2060", "")
