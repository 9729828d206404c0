"""Surveys, installs and serves Python tools for Toolroom, over JSON lines. Standard library only."""
