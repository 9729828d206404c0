"""Learns what a tool is and needs by reading its source. It may run unconfined, so it never runs that source."""
