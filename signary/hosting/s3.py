import io
import os
import threading
from typing import IO, Any

from botocore.config import Config
from storages.backends.s3 import S3Storage

READ_AHEAD = 1 << 20


class Bucket(S3Storage):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        # By default a bucket that is away holds a visitor's thread for minutes.
        self.client_config: Config = self.client_config.merge(
            Config(connect_timeout=5, read_timeout=30, retries={"mode": "standard"})
        )
        os.register_at_fork(after_in_child=self.disconnect)

    def disconnect(self) -> None:
        """Workers that shared their master's socket would read each other's answers."""
        self._connections = threading.local()
        self._bucket = None

    def check(self) -> None:
        """`exists` cannot tell a missing bucket from a missing file."""
        self.bucket.meta.client.head_bucket(Bucket=self.bucket_name)

    def open_range(self, name: str, start: int, stop: int) -> IO[bytes]:
        """`open` would download a whole recording to play one sentence of it."""
        return self.bucket.Object(name).get(Range=f"bytes={start}-{stop - 1}")["Body"]

    def open_seekable(self, name: str) -> IO[bytes]:
        return io.BufferedReader(RangeReader(self, name), READ_AHEAD)


class RangeReader(io.RawIOBase):
    def __init__(self, bucket: Bucket, name: str) -> None:
        self.bucket = bucket
        self.key = name
        self.size = bucket.size(name)
        self.place = 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        self.place = offset + {os.SEEK_SET: 0, os.SEEK_CUR: self.place, os.SEEK_END: self.size}[whence]
        return self.place

    def readinto(self, buffer: Any) -> int:
        stop = min(self.place + len(buffer), self.size)
        if stop <= self.place:
            return 0
        with self.bucket.open_range(self.key, self.place, stop) as body:
            content = body.read()
        buffer[: len(content)] = content
        self.place += len(content)
        return len(content)
