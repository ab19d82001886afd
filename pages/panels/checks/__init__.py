"""The parts of the Checks screen."""
