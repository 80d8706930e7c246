import os
import threading
from typing import IO, Any

from botocore.config import Config
from storages.backends.s3 import S3Storage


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
