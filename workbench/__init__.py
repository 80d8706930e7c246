"""The admin's own pages, and the jobs that they start. It has no models, and joins the other apps."""
