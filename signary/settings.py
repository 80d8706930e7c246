"""One settings module, read from the environment. `docs/hosting.md` lists the variables."""

import os
import re
from importlib.util import find_spec
from typing import Any

import dj_database_url

from recognition.clip import MAX_BYTES

from .data_folder import ASSETS, data_folder, secret_key

DATA = data_folder()
SECRET_KEY = os.environ.get("SIGNARY_SECRET_KEY") or secret_key(DATA)
DEBUG = False
ALLOWED_HOSTS = [
    "localhost",
    "127.0.0.1",
    "[::1]",
    *os.environ.get("SIGNARY_HOSTS", "").replace(",", " ").split(),
]

PROXIES = int(os.environ.get("SIGNARY_PROXIES") or 0)
if PROXIES:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_REDIRECT_EXEMPT = [r"^(health|ready)/$"]
    SECURE_HSTS_SECONDS = 180 * 24 * 3600
    # Whether a domain's other sites use HTTPS, now and for good, is not this site's to promise.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

INSTALLED_APPS = [
    "signary",
    "workbench",
    "learning",
    "corpus",
    "dictionary",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "rest_framework",
    "drf_spectacular",
    "django_tasks",
    "django_tasks_db",
    "django_cleanup",  # deletes a row's files with it
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "signary.middleware.Guard",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
ROOT_URLCONF = "signary.urls"
WSGI_APPLICATION = "signary.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "dictionary.views.context.context_processor",
            ]
        },
    }
]

if os.environ.get("DATABASE_URL"):
    DATABASES = {"default": dj_database_url.config(conn_max_age=600, conn_health_checks=True)}
    DATABASES["default"].setdefault("OPTIONS", {}).setdefault("connect_timeout", 5)
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": str(DATA / "signary.sqlite3"),
            "CONN_MAX_AGE": None,
            # Readers never wait, and writers queue instead of failing.
            "OPTIONS": {
                "init_command": "PRAGMA journal_mode=WAL",
                "transaction_mode": "IMMEDIATE",
                "timeout": 30,
            },
        }
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
TASKS = {"default": {"BACKEND": "django_tasks_db.DatabaseBackend", "QUEUES": ["default", "previews"]}}

AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("fr", "Français"), ("es", "Español"), ("pt", "Português")]
LOCALE_PATHS = [ASSETS / "locale"]
TIME_ZONE = "UTC"

MEDIA_ROOT = DATA / "media"
if BUCKET := os.environ.get("SIGNARY_S3_BUCKET"):
    if not (os.environ.get("SIGNARY_SECRET_KEY") and os.environ.get("DATABASE_URL")):
        raise SystemExit(
            "Nodes that share a bucket also share SIGNARY_SECRET_KEY and DATABASE_URL: set both."
        )
    if not find_spec("boto3"):
        raise SystemExit(
            'S3 storage needs the extra: in Signary\'s folder, run .venv/bin/pip install ".[s3]"'
        )
    STORAGES = {
        "default": {
            "BACKEND": "signary.hosting.s3.Bucket",
            "OPTIONS": {
                "bucket_name": BUCKET,
                "endpoint_url": os.environ.get("SIGNARY_S3_URL") or None,
                "max_memory_size": 1 << 22,
            },
        },
        "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
    }
STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
# Files are served from where they lie, so there is no collectstatic step to forget.
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 0
WHITENOISE_IMMUTABLE_FILE_TEST = r"^/static/tracker/"
WHITENOISE_ALLOW_ALL_ORIGINS = False

DATA_UPLOAD_MAX_MEMORY_SIZE = MAX_BYTES
DATA_UPLOAD_MAX_NUMBER_FILES = 500  # each is an open file; more come in a zip
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000  # two for each column or tier in an import's preview
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "media-src": ["'self'", "blob:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

SEARCH_RATE = os.environ.get("SIGNARY_SEARCH_RATE") or "1800/min"
if not re.fullmatch(r"\d+/[smhd][a-z]*", SEARCH_RATE):
    raise SystemExit(f"SIGNARY_SEARCH_RATE is {SEARCH_RATE!r}: write it like 600/min.")

# For each client address, which a whole classroom may share.
RATES = {
    "search": SEARCH_RATE,
    "live": "9000/min",
    "learn": "1200/min",
    "new": "300/hour",
    "contribute": "300/hour",
    "sentence": "120/min",
    "login": "10/hour",
    "logins": "100/hour",
}

LANGUAGE_MODEL: dict[str, Any] = {
    "url": os.environ.get("SIGNARY_MODEL_URL", ""),
    "name": os.environ.get("SIGNARY_MODEL_NAME", ""),
    "key": os.environ.get("SIGNARY_MODEL_KEY", ""),
    "seconds": 15,
}

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PAGINATION_CLASS": "rest_framework.pagination.PageNumberPagination",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "dictionary.api.errors.error_response",
    "NUM_PROXIES": PROXIES,
    "PAGE_SIZE": 50,
    "UNAUTHENTICATED_USER": None,
}
SPECTACULAR_SETTINGS = {"TITLE": "Signary", "VERSION": "1", "SCHEMA_PATH_PREFIX": "/api/v1"}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"console": {"class": "logging.StreamHandler", "level": "ERROR"}},
    "root": {"handlers": ["console"]},
}
