"""Stands in for the parts of WebQA that its tools import."""
