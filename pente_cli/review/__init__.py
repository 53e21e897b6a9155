"""The input and the screens of `pente analyze`."""
