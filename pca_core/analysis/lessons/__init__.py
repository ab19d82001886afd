"""The numbers behind each step of the Learn screen, taken from the fitted result."""
