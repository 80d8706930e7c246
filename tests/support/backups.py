"""Reading a backup without the code that writes it."""

import json

import msgspec

from signary.hosting.backups import MANIFEST


def rows_in(archive, label):
    columns = json.loads(archive.read(MANIFEST))["tables"][label]["columns"]
    members = [name for name in archive.namelist() if name.startswith(f"tables/{label}/")]
    rows = [row for name in members for row in msgspec.msgpack.decode(archive.read(name))]
    return [dict(zip(columns, row, strict=True)) for row in rows]
