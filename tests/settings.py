"""The site's settings, pointed at a scratch folder."""

import atexit
import os
import shutil
import sys
import tempfile

os.environ["SOCIALSITE_DATA_DIR"] = tempfile.mkdtemp(prefix="socialsite-tests-")
atexit.register(shutil.rmtree, os.environ["SOCIALSITE_DATA_DIR"], ignore_errors=True)
for name in ("SOCIALSITE_URL", "SOCIALSITE_HOSTS", "EMAIL_URL"):
    os.environ.pop(name, None)
for name in ("CELERY_BROKER_URL", "SOCIALSITE_STORAGE_URL"):
    os.environ.pop(name, None)
# Dozens of processes start. Without bytecode, each would compile Django and SciPy again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
# The BLAS's idle threads spin, on the cores that the other test processes need.
for library in ("OPENBLAS", "OMP", "MKL"):
    os.environ[f"{library}_NUM_THREADS"] = "1"

from socialsite.settings import *  # noqa: E402, F403
from socialsite.settings import DATA_DIR, DATABASES  # noqa: E402

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, as in real use, so that threads wait for each other's writes.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
CELERY_BROKER_URL = "memory://"
BUFFER_SECONDS = None
# A long job would renew its lease from a thread, which would wait for the test's own transaction.
JOB_LEASE_SECONDS = 3600
