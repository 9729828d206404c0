"""Imports a tool and answers requests for it."""
