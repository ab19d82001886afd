"""The parts of the Apply screen."""
