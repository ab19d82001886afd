"""The parts of each screen, in one package per screen."""
