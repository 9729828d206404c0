"""Builds the virtual environment that a tool runs in."""
