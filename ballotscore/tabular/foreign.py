"""Files that are not read, known by their first bytes, so that the message can name them."""

import re

from ballotscore.errors import refuse

_UNPACK = "Unpack it, and name the file inside. Only .zip and .gz are read as they are."
_AS_CSV = "Save its table as CSV"
_FOREIGN = {
    rb"<stata_dta>|[\x69-\x73][\x01\x02]\x01\x00": (
        "a Stata file",
        f"{_AS_CSV}: `export delimited`.",
    ),
    rb"RD[XAB][23]\n|[XB]\n\x00\x00\x00[\x02\x03]|A\n[23]\n\d{6}\n": (
        "an R data file",
        f"{_AS_CSV}: `write.csv(x, 'x.csv', row.names = FALSE)`.",
    ),
    rb"\x80[\x02-\x05]": ("a Python pickle", f"{_AS_CSV} or Parquet: `frame.to_csv('x.csv')`."),
    rb"\$FL[23]": ("an SPSS file", f"{_AS_CSV}."),
    rb"\x00{12}\xc2\xea\x81\x60": ("a SAS file", f"{_AS_CSV}."),
    rb"ARROW1\x00|FEA1": ("an Arrow or Feather file", f"{_AS_CSV} or Parquet."),
    rb"SQLite format 3\x00": ("a SQLite database", f"{_AS_CSV}."),
    rb"%PDF-": ("a PDF", f"{_AS_CSV}, or ask its publisher for the data."),
    rb"\x89PNG|\xff\xd8\xff": ("a picture", "Ask its publisher for the data."),
    rb"\xfd7zXZ\x00": ("an .xz archive", _UNPACK),
    rb"BZh\d1AY&SY": ("a .bz2 archive", _UNPACK),
    rb"\x28\xb5\x2f\xfd": ("a .zst archive", _UNPACK),
    rb"7z\xbc\xaf|Rar!\x1a": ("a .7z or .rar archive", _UNPACK),
    rb"(?s:.{257})ustar[\x00 ]": ("a .tar or .tar.gz archive", _UNPACK),
}


def check_readable(path: str, data: bytes) -> None:
    for start, (kind, remedy) in _FOREIGN.items():
        if re.match(start, data[:300]):
            raise refuse(path, f"this is {kind}, which ballotscore does not read.", remedy)
