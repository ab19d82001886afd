"""Present: show it to a room."""

from pages.panels.learn import steps
from pages.panels.present import scenes, stage
from pages.shell.visitor import current

visitor = current()
stage.clear()
if stage.teaching(visitor):
    steps.show_on_stage(visitor)
else:
    scenes.show(visitor)
