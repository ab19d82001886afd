"""Checks: can I trust this picture?"""

from pages.panels.checks import assumptions, outliers, retention, scalings, stability
from pages.shell.tabs import open_tab
from pages.shell.visitor import current

TABS = {
    "Assumptions": assumptions,
    "How many components": retention,
    "Outliers": outliers,
    "Stability": stability,
    "Other scalings": scalings,
}

title, tab = open_tab("checks", TABS)
with tab:
    TABS[title].show(current())
