"""The app for AppTest, which cannot start from a script that has a `pages/` folder beside it."""

from pages.shell.navigation import main

main()
