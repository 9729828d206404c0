"""Stands in for the parts of White-Ops that its tools import."""
