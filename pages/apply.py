"""Apply: compress, project new rows, feed a model."""

from pages.panels.apply import compress, model, new_rows
from pages.shell.tabs import open_tab
from pages.shell.visitor import current

TABS = {"Compress and denoise": compress, "Place new rows": new_rows, "Feed a model": model}

title, tab = open_tab("apply", TABS)
with tab:
    TABS[title].show(current())
