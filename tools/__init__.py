"""Tools for contributors, which make the files that ship with the package. Run one with `python -m`."""
