"""Settings. Sites differ only by their environment: see docs/operating/configuration.md."""

from pathlib import Path

from csp.constants import NONE, SELF

from commons.site import mail_server
from socialsite import data_folder, environment
from socialsite.demo.folder import RECORD
from socialsite.services import addresses

DATA_DIR = data_folder.prepare(data_folder.location())
BUCKET = addresses.bucket()
SECRET_KEY = data_folder.secret_key(DATA_DIR, BUCKET)
DEBUG = False
IS_DEMO = (DATA_DIR / RECORD).exists()

# The public address. socialsite.server.gateway makes every request appear to come through it.

SITE_URL = environment.site_url()
ALLOWED_HOSTS = environment.allowed_hosts(SITE_URL)
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SITE_URL.startswith("https:")
# Not on localhost, where it would bind every other server on the machine to HTTPS too.
SECURE_HSTS_SECONDS = 0 if "://localhost" in SITE_URL else 30 * 24 * 3600
# These ask to bind every subdomain to HTTPS, and browsers for good. That could take down a
# university's other servers, so it is for the domain's owner to decide, at the proxy.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
MAX_REQUEST_MB = environment.number("SOCIALSITE_MAX_REQUEST_MB", 100)
# For JSON, and for a form without its files, which are held in memory.
DATA_UPLOAD_MAX_MEMORY_SIZE = 10 * 2**20

INSTALLED_APPS = [
    "socialsite",
    "communities",
    "communities.promotions",
    "courses",
    "courses.catalogue",
    "courses.records",
    "courses.reviews",
    "courses.teaching",
    "courses.planning.schedule",
    "courses.planning.programs",
    "courses.planning.plans",
    "courses.advice",
    "courses.advice.grades",
    "developers",
    "commons.accounts",
    "commons.moderation",
    "commons.notifications",
    "commons.site",
    "commons.content",
    "recommender",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    "bootstrap",
    "django_bootstrap5",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "drf_standardized_errors",
    "rest_framework",
    "rest_framework_api_key",
    "template_partials",
]

MIDDLEWARE = [
    "socialsite.monitoring.requests.observe",
    "corsheaders.middleware.CorsMiddleware",
    "socialsite.server.api.conventions",
    "socialsite.server.gateway.gateway",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "commons.site.gate.GateMiddleware",
    "socialsite.refusals.RefusalMiddleware",
]

ROOT_URLCONF = "socialsite.urls"
WSGI_APPLICATION = "socialsite.wsgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [Path(__file__).parent.parent / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "commons.site.context.site_settings",
                "socialsite.demo.notice.demo_notice",
            ],
            "builtins": [
                "django.contrib.humanize.templatetags.humanize",
                "django.templatetags.i18n",
                "django.templatetags.static",
                "template_partials.templatetags.partials",
                "commons.content.templatetags.constants",
                "commons.content.templatetags.icons",
            ],
        },
    }
]

# Database and storage

DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# No URL serves this folder: pictures go through views that check who is asking.
MEDIA_ROOT = DATA_DIR / "files"
if BUCKET:
    STORAGES = {
        "default": {"BACKEND": "socialsite.services.bucket.BucketStorage", "OPTIONS": BUCKET},
        "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
    }
# Where builds from the bucket are mapped into memory from.
COPIES_ROOT = DATA_DIR / "copies"
COPIES_MB = environment.number("SOCIALSITE_COPIES_MB", 10_000)

# Jobs. The rest of Celery's configuration is in celeryconfig.py.

CELERY_BROKER_URL = environment.broker_url()
CELERY_BEAT_SCHEDULE = {
    "tick": {"task": "recommender.tick", "schedule": 2.0, "options": {"expires": 10}},
    "notifications": {"task": "notifications.tick", "schedule": 60.0, "options": {"expires": 60}},
    "files": {"task": "socialsite.delete_leftovers", "schedule": 60.0, "options": {"expires": 60}},
    "spam": {"task": "socialsite.discard_spam", "schedule": 600.0, "options": {"expires": 600}},
}
REBUILD_SECONDS = environment.number("SOCIALSITE_REBUILD_SECONDS", 30)
JOB_LEASE_SECONDS = environment.number("SOCIALSITE_LEASE_SECONDS", 15, least=1)
MEMBERSHIPS_PER_JOB = environment.number("SOCIALSITE_MEMBERSHIPS_PER_JOB", 1_000_000, least=1)
JOBS_PER_CATALOGUE = int(environment.number("SOCIALSITE_JOBS_PER_CATALOGUE", 8, least=2))
# How long views, clicks and unread marks gather before they are written. None: until flush().
BUFFER_SECONDS: float | None = 0.5

# Logging. Django's default shows errors only when DEBUG is on.

LOG_LEVEL = environment.choice("SOCIALSITE_LOG_LEVEL", "warning", "info").upper()
LOG_FORMATS = {
    "text": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"},
    "json": {
        "()": "pythonjsonlogger.json.JsonFormatter",
        "fmt": "%(levelname)s %(name)s %(message)s",
        "rename_fields": {"levelname": "level", "name": "logger"},
        "timestamp": True,
    },
}
METRICS_TOKEN = environment.variable("SOCIALSITE_METRICS_TOKEN")
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "chosen": LOG_FORMATS[environment.choice("SOCIALSITE_LOG_FORMAT", *LOG_FORMATS)]
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "chosen"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "socialsite": {"level": LOG_LEVEL},
        "recommender": {"level": LOG_LEVEL},
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},  # a 404 is no news
    },
}

# Accounts

AUTH_USER_MODEL = "accounts.User"
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
AUTHENTICATION_BACKENDS = ["commons.accounts.sessions.Backend"]
SESSION_ENGINE = "commons.accounts.sessions"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{rule}Validator"}
    for rule in ("MinimumLength", "UserAttributeSimilarity", "CommonPassword", "NumericPassword")
]
PASSWORD_RESET_TIMEOUT = 24 * 60 * 60
ACCOUNT_ADAPTER = "commons.accounts.adapter.Adapter"
ACCOUNT_FORMS = {
    "add_email": "commons.accounts.forms.AddEmailForm",
    "change_password": "commons.accounts.forms.ChangePasswordForm",
    "login": "commons.accounts.forms.SignInForm",
    "reauthenticate": "commons.accounts.forms.ConfirmPasswordForm",
    "reset_password": "commons.accounts.forms.AskForResetForm",
    "reset_password_from_key": "commons.accounts.forms.NewPasswordForm",
    "signup": "commons.accounts.forms.SignUpForm",
}
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email*", "password1*"]
ACCOUNT_LOGIN_ON_EMAIL_CONFIRMATION = True
ACCOUNT_REAUTHENTICATION_REQUIRED = True
ACCOUNT_MAX_EMAIL_ADDRESSES = 5
# A campus shares one IP address, so the tight limits are those for each account (`key`).
ACCOUNT_RATE_LIMITS = {
    "login": "300/m/ip",
    "login_failed": "60/m/ip,10/5m/key",
    "signup": "60/m/ip",
    "reset_password": "30/m/ip,5/h/key",
}
ALLAUTH_TRUSTED_PROXY_COUNT = int(
    environment.number("SOCIALSITE_PROXIES", int(SITE_URL.startswith("https:")))
)
# The rate limits count here: in the database, so that every web process sees the same counts.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "site_cache",
        "OPTIONS": {"MAX_ENTRIES": 20_000},
    },
    # The API's, which no request should wait for. Without Redis, each web process has its own.
    "counters": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 50_000},
    },
}
CACHES |= addresses.caches_in_redis(CELERY_BROKER_URL, CACHES)

# Mail

HAS_MAIL = bool(environment.variable("EMAIL_URL"))
vars().update(mail_server.server_settings(environment.variable("EMAIL_URL")))
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = mail_server.from_address(
    environment.variable("SOCIALSITE_FROM_EMAIL"), SITE_URL
)
ACCOUNT_EMAIL_VERIFICATION = "mandatory" if HAS_MAIL else "none"
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False

# Pages

LANGUAGE_CODE = "en"
# Text is marked for gettext, but none is translated yet, so no page spends time looking.
USE_I18N = False
TIME_ZONE = "UTC"
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"
BOOTSTRAP5 = {
    "field_renderers": {"default": "commons.site.fields.FieldRenderer"},
    "set_placeholder": False,
}
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

# API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "commons.accounts.authentication.KeyAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": [
        "commons.site.gate.MayRead",
        "rest_framework.permissions.IsAuthenticatedOrReadOnly",
    ],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "recommender.api.schema.Schema",
    "DEFAULT_THROTTLE_CLASSES": ["recommender.api.limits.PerMinute"],
    "NUM_PROXIES": ALLAUTH_TRUSTED_PROXY_COUNT,
    "EXCEPTION_HANDLER": "drf_standardized_errors.handler.exception_handler",
}
# For each account, catalogue's key or visitor's address, unless a catalogue has its own quota.
REQUESTS_PER_MINUTE = int(environment.number("SOCIALSITE_REQUESTS_PER_MINUTE", 300_000, least=1))
# Any page may call the API. Browsers let none read an answer to a request that carried cookies.
CORS_ALLOW_ALL_ORIGINS = True
CORS_URLS_REGEX = r"^/api/v1/"
CORS_ALLOW_HEADERS = ["authorization", "content-type", "if-none-match"]
CORS_EXPOSE_HEADERS = ["ETag", "Location", "Retry-After"]
DRF_STANDARDIZED_ERRORS = {"EXCEPTION_HANDLER_CLASS": "recommender.api.errors.RefusalHandler"}
SPECTACULAR_SETTINGS = {
    "TITLE": "socialsite",
    "DESCRIPTION": "Communities, and the recommender behind them.",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1/",
    "SERVE_INCLUDE_SCHEMA": False,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "COMPONENT_SPLIT_REQUEST": True,
    "DEFAULT_GENERATOR_CLASS": "recommender.api.schema.Generator",
}
