from typing import IO

from storages.backends.s3 import S3Storage


class Bucket(S3Storage):
    def open_range(self, name: str, start: int, stop: int) -> IO[bytes]:
        """`open` would download a whole recording to play one sentence of it."""
        return self.bucket.Object(name).get(Range=f"bytes={start}-{stop - 1}")["Body"]
