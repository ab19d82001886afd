"""`python -m benchmarks [PART]...` prints the tables of docs/performance.md. Run it on an idle Linux machine."""

import sys

from benchmarks import browser, library, screens, slides, visitors

PARTS = {
    "huge": library.huge,  # first, since Linux starts a child's peak memory at its parent's
    "files": library.files,
    "arrays": library.arrays,
    "browser": browser.run,
    "screens": screens.screens,
    "slides": slides.run,
    "exports": screens.exports,
    "visitors": visitors.run,
}

if unknown := set(sys.argv[1:]) - PARTS.keys():
    sys.exit(f"There is no benchmark called {min(unknown)}. Choose from: {', '.join(PARTS)}.")
for name in sys.argv[1:] or PARTS:
    PARTS[name]()
