"""A picture for each step of the Learn screen."""
