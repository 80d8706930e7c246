import gc

import django
import scipy.signal  # noqa: F401  (loaded before the workers fork, so that no search waits for it)
from django.urls import reverse

from .cli import configure
from .handler import Handler

configure()
django.setup(set_prefix=False)
application = Handler()
reverse("home")  # imports the views once, before the workers fork

# Collections then pass over what is loaded so far, and leave its memory shared among the workers.
gc.freeze()
gc.set_threshold(50_000)
