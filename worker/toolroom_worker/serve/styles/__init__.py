"""One module for each style of tool. Each has `load(entry)`, which gives a `Tool`."""
