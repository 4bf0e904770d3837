"""Sizes past which a file is refused, set above real use."""

MB = 1_000_000

MAX_FILE_BYTES = 500 * MB
MAX_LINE_BYTES = 4 * MB
MAX_CELL_LENGTH = 131_072  # the csv module's own limit, which is global and so left alone
MAX_KEY_LENGTH = 255
MAX_COLUMNS = 1_000
MAX_UNPACKED_BYTES = 250 * MB
MAX_SHEET_CELLS = 10_000_000
HEADER_SEARCH_ROWS = 50
