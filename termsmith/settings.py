"""Django's settings. docs/administration.md lists the environment variables."""

from datetime import timedelta
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from termsmith import deployment
from termsmith.secret import secret_key

env = deployment.environment_open()

DATA_DIR = Path(env.str("DATA", "") or user_data_path("termsmith")).expanduser().resolve()
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
# A wheel carries templates/ and static/ inside the package; a checkout, beside it.
_PACKAGE = Path(__file__).resolve().parent
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

DEBUG = env.bool("DEBUG", False)
SECRET_KEY = env.str("SECRET_KEY", "") or secret_key(DATA_DIR)

PUBLIC_URL = deployment.public_url_read(env.str("PUBLIC_URL", ""))
TRUSTED_PROXY = env.str("TRUSTED_PROXY", "")
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *map(deployment.host_of, CSRF_TRUSTED_ORIGINS)]
ALLOWED_HOSTS += env.str("ALLOWED_HOSTS", "").replace(",", " ").split()
if PUBLIC_URL.startswith("https:"):
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # HSTS for subdomains, and preloading, would bind hosts that are not Termsmith's.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "django_htmx",
    "drf_spectacular_sidecar",
    "thesaurus",
    "thesaurus.exchange",
    "thesaurus.jobs",
    "thesaurus.people",
    "classifier",
    "concepts",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "termsmith.api.errors.one_error_shape",
    "termsmith.web.middleware.nul_refusal",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "termsmith.web.middleware.content_security_policy",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "termsmith.web.middleware.SignInMiddleware",
    "termsmith.web.middleware.RefusalMiddleware",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "termsmith.urls"
FORM_RENDERER = "termsmith.web.forms.Renderer"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "termsmith.web.access.context",
            ],
            "builtins": [
                "django.contrib.humanize.templatetags.humanize",
                "django.templatetags.static",
                "termsmith.web.tags",
            ],
        },
    }
]

# Serving from the source folders spares users a `collectstatic` step.
STATIC_URL = "static/"
STATICFILES_DIRS = [_ASSETS / "static"]
WHITENOISE_USE_FINDERS = True

if _database_url := env.str("DATABASE_URL", "").strip():
    _database = deployment.postgresql_read(_database_url)
else:
    _database = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "termsmith.sqlite3",
        # Without IMMEDIATE, a transaction that reads and then writes fails instead of waiting.
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 120,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA mmap_size=1073741824;",
        },
    }
DATABASES: dict[str, dict[str, Any]] = {
    "default": _database | {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = "home"
LOGOUT_REDIRECT_URL = "sign-in"
# Cookies ignore ports, so Django's default names would clash with other local applications.
SESSION_COOKIE_NAME = "termsmith_session"
CSRF_COOKIE_NAME = "termsmith_csrf"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_CALLABLE = "thesaurus.people.throttling.name_tried"
AXES_FAILURE_LIMIT = "thesaurus.people.throttling.failure_limit"
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_LOCKOUT_TEMPLATE = "accounts/locked.html"
AXES_DISABLE_ACCESS_LOG = True
AXES_SENSITIVE_PARAMETERS = ["username", "new_password", "next"]  # `next` may be an invitation

DATA_UPLOAD_MAX_MEMORY_SIZE = 50 * 2**20  # pasted text; files have their readers' limits
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000
DATA_UPLOAD_MAX_NUMBER_FILES = 1_000
FILE_UPLOAD_MAX_MEMORY_SIZE = 100 * 2**20  # above it each file is held open, and systems allow few

# DRF and drf-spectacular are not installed apps, or every command would wait for their import.
API_REQUESTS_PER_MINUTE = env.int("API_REQUESTS_PER_MINUTE", 6000)
REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["termsmith.api.policies.BearerAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_THROTTLE_CLASSES": ["termsmith.api.policies.PersonThrottle"],
    "DEFAULT_PARSER_CLASSES": [
        "termsmith.api.policies.JSONParser",
        "rest_framework.parsers.MultiPartParser",
    ],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "termsmith.api.policies.AnyAccept",
    "DEFAULT_METADATA_CLASS": None,
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "termsmith.api.policies.exception_answer",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Termsmith",
    "VERSION": "1",
    "DESCRIPTION": "Make a token on [your account's page](/account/), and press **Authorize**.",
    "OAS_VERSION": "3.1.0",
    "COMPONENT_SPLIT_REQUEST": True,
    "COMPONENT_SPLIT_PATCH": False,
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    "POSTPROCESSING_HOOKS": [],  # enums stay in place, since several are called `state`
    "SORT_OPERATIONS": False,
}

TIME_ZONE = "UTC"
USE_I18N = False

BROKER_URL = deployment.broker_url_read(env.str("BROKER_URL", "").strip())
JOB_WAKER = "termsmith.celery.workers_wake" if BROKER_URL else None
JOB_HEARTBEAT_SECONDS = 0.5
JOB_LEASE_SECONDS = 10  # how long a dead worker's job waits
JOB_KINDS = {
    # name: (title, function that runs one batch, queue), the most urgent first
    "import": ("Importing a thesaurus", "thesaurus.exchange.imports.run", "general"),
    "match": ("Looking for synonyms", "classifier.jobs.match.run", "general"),
    "train": ("Learning from decisions", "classifier.jobs.train.run", "training"),
    "parents": ("Suggesting broader terms", "classifier.jobs.parents.run", "general"),
    "read": ("Reading documents", "concepts.jobs.read.run", "general"),
    "fetch": ("Fetching snippets", "classifier.jobs.fetch.run", "general"),
    "sort documents": ("Categorizing documents", "concepts.jobs.sort.run", "general"),
    "group": ("Grouping out-of-topic terms", "classifier.jobs.reports.group", "training"),
    "audit": ("Looking for misfiled terms", "classifier.jobs.reports.audit", "training"),
    "evaluate": ("Measuring quality", "classifier.jobs.reports.evaluate", "training"),
    "search": ("Searching the web", "classifier.jobs.search.run", "general"),
}
JOB_KINDS_FOR_ADMINS = ("import", "search")  # only they may start these, or spend money on them

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "thesaurus.people.secrets.RedactingFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
    },
}
