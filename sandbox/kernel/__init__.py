"""Thin bindings to Linux. They use ctypes, so that no library has to be installed by hand."""
