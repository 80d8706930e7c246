"""The site's own settings, on a throwaway data folder."""

import atexit
import os
import shutil
import tempfile

os.environ["SIGNARY_DATA"] = tempfile.mkdtemp(prefix="signary-tests-")
atexit.register(shutil.rmtree, os.environ["SIGNARY_DATA"], ignore_errors=True)
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from signary.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
