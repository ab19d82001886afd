"""Moments and the solvers that turn them into eigenvalues and components."""
