"""Sizes past which a file is refused, set above real use."""

MB = 1_000_000

MAX_FILE_BYTES = 500 * MB
MAX_LINE_BYTES = 4 * MB
MAX_CELL_LENGTH = 131_072  # the csv module's own limit, which is global and so left alone
MAX_KEY_LENGTH = 255
MAX_COLUMNS = 1_000
WIDEST_SHEET = 16_384  # a spreadsheet may pad its rows with blank cells as far as this
MAX_LINES = 25_000_000
MAX_CELLS = 100_000_000
MAX_UNPACKED_BYTES = 250 * MB
MAX_SHEET_CELLS = 10_000_000
MAX_WORKBOOK_MEMORY = 1500 * MB
HEADER_SEARCH_ROWS = 50
