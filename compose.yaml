# One machine, with PostgreSQL and Redis. docs/operating/deployment.md says how to start it.

x-site: &site
  build: .
  restart: unless-stopped
  environment:
    DATABASE_URL: postgres://socialsite:${POSTGRES_PASSWORD:?set it in .env}@postgres:5432/socialsite
    CELERY_BROKER_URL: redis://redis:6379/0
    SOCIALSITE_URL: ${SOCIALSITE_URL:-http://localhost:8000}
    SOCIALSITE_STORAGE_URL: ${SOCIALSITE_STORAGE_URL:-}
    SOCIALSITE_METRICS_TOKEN: ${SOCIALSITE_METRICS_TOKEN:-}
    SOCIALSITE_LOG_FORMAT: json
    EMAIL_URL: ${EMAIL_URL:-}
  volumes: [site:/data]
  depends_on:
    postgres: {condition: service_healthy}
    redis: {condition: service_started}

services:
  web:
    <<: *site
    command: [serve, --only, web, --host, 0.0.0.0]
    # Only a proxy on this machine can reach it.
    ports: ["127.0.0.1:8000:8000"]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://localhost:8000/healthz')"]
      start_period: 60s
  worker:
    <<: *site
    command: [serve, --only, worker]
  scheduler:
    <<: *site
    command: [serve, --only, scheduler]
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: socialsite
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host, localhost, --username, socialsite]
      interval: 2s
      retries: 30
  redis:
    image: redis:7
    restart: unless-stopped
    # The database holds what must be done, so Redis need keep nothing.
    command: [redis-server, --save, ""]

volumes:
  site:
  postgres:
