"""Export: take it away."""

from pages.panels.export import downloads, pictures, saving
from pages.shell.tabs import open_tab
from pages.shell.visitor import current

TABS = {"Report and tables": downloads, "Charts": pictures, "Save and reopen": saving}

title, tab = open_tab("export", TABS)
with tab:
    TABS[title].show(current())
