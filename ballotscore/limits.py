"""Sizes past which input is refused. Each lies far above real use; docs/limits.md lists them."""

CONFIG_BYTES = 1_000_000
CONFIG_DEPTH = 20
CONFIG_VALUES = 200_000
"""Values in one config once its YAML aliases are expanded."""
FILE_BYTES = 2_000_000_000
"""One data file: on disk, downloaded, or unpacked from a zip, gzip or workbook."""
COLUMNS = 25_000
RACES = 20_000
FORECASTERS = 100
CANDIDATES = 200
"""Candidates in one race."""
SUBSETS = 500
HISTORY_DAYS = 730
"""Days before the cut-off that are charted and scored day by day. Older forecasts still stand."""
