import gc

from django.core.wsgi import get_wsgi_application
from django.urls import reverse

from .cli import configure

configure()
application = get_wsgi_application()
reverse("home")  # imports the views once, before the workers fork

# A clip is thousands of short-lived lists. By default each search would set off several collections.
gc.freeze()
gc.set_threshold(50_000)
