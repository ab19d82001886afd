"""What a result means and whether to trust it."""
