import gc

from django.core.wsgi import get_wsgi_application
from django.urls import reverse

from .cli import configure

configure()
application = get_wsgi_application()
reverse("home")  # imports the views once, before the workers fork

# Collections then pass over what is loaded so far, and leave its memory shared among the workers.
gc.freeze()
gc.set_threshold(50_000)
