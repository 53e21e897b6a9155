# This module has only C functions, which its .pxd file declares.
