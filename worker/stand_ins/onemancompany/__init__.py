"""Stands in for the part of OneManCompany that its tools import."""
