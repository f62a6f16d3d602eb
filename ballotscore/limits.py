"""Sizes past which input is refused. Each lies far above real use; docs/limits.md lists them."""

CONFIG_BYTES = 1_000_000
CONFIG_DEPTH = 20
CONFIG_VALUES = 200_000
"""Values in one config once its aliases are expanded. Each 100 characters count as one more."""
FILE_BYTES = 2_000_000_000
"""One data file: on disk, downloaded, or unpacked from a zip, gzip or workbook."""
COLUMNS = 25_000
GAPS = 20_000_000
"""Cells of a table that its file does not spell out. They cost memory, though the file is small."""
PARQUET_CELLS = 100_000_000
RACES = 20_000
FORECASTERS = 1_000
CANDIDATES = 200
"""Candidates in one race."""
SUBSETS = 500
FORECASTS = 500_000
"""Forecasters times races."""
CHANCES = 4_000_000
"""That times the candidates in the most crowded race."""
PLACINGS = 50_000
"""Forecasters times subsets."""
HISTORY_CELLS = 20_000_000
"""Forecasters times races times days. Past it, fewer days are charted and scored."""
HISTORY_DAYS = 730
"""Days before the cut-off that are charted and scored day by day. Older forecasts still stand."""
PRICES = 1_000_000
"""In a market's source of more rows, only each quarter of an hour's last prices are read."""
