"""Learn: how does PCA get there, on my own numbers?"""

from pages.panels.learn import steps
from pages.shell.visitor import current

steps.show(current())
