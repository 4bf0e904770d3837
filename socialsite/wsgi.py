"""The web process."""

import os
from importlib import import_module

from django.core.wsgi import get_wsgi_application

from socialsite.starting import for_good

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "socialsite.settings")
# A request's arrays are small: waking a second BLAS thread costs more than the arithmetic.
# These are read when NumPy is first imported.
for library in ("OPENBLAS", "MKL", "OMP"):
    os.environ[f"{library}_NUM_THREADS"] = "1"
os.environ["VECLIB_MAXIMUM_THREADS"] = "1"

with for_good():
    application = get_wsgi_application()
    import_module("socialsite.server.warming").warm_up()  # It imports NumPy.
