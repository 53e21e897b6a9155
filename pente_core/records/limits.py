"""How large a file's parts may be. A real game has about 500 characters, in lines of 80."""

LONGEST_LINE = 100_000
LONGEST_GAME = 1_000_000
DEEPEST_NESTING = 100
LARGEST_ZIP_ENTRY_MB = 200
