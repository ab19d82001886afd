"""The parts of the Present screen, and the deck of slides that it shares with Learn."""
