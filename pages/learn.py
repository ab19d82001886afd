"""Learn: how does PCA get there, on my own numbers?"""

from pages.panels.learn import steps

steps.show()
