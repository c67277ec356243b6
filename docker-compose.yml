# Set POSTGRES_PASSWORD in .env, then: docker compose up --detach --scale worker=3
# docs/guides/deploying.md has the rest.

x-sumvote: &sumvote
  build: .
  init: true
  restart: unless-stopped
  environment:
    DATABASE_URL: postgresql://sumvote@postgres/sumvote
    PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    REDIS_URL: redis://redis:6379/0
    SUMVOTE_PUBLIC_URL: ${SUMVOTE_PUBLIC_URL:-http://localhost:8000}
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_healthy

services:
  web:
    <<: *sumvote
    command: [sumvote, serve, --host, 0.0.0.0, --no-worker]
    ports:
      - ${SUMVOTE_LISTEN:-127.0.0.1:8000}:8000
    volumes:
      - data:/data  # the secret, and the backups from before upgrades and restores
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 10s
      start_period: 60s

  worker:
    <<: *sumvote
    command: [sumvote, worker]
    cpu_shares: 128  # of 1024: voting goes first, and `nice` counts only within a container
    depends_on:
      web:  # which alone has the volume, and so upgrades the database
        condition: service_healthy
    healthcheck:
      test: [CMD-SHELL, 'find "$$SUMVOTE_DATA/worker.alive" -mmin -1 | grep -q .']
      interval: 10s
      start_period: 120s

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: sumvote
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, which the temporary server of a first start does not answer.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, sumvote]
      interval: 5s
      start_period: 60s

  redis:
    image: redis:8
    restart: unless-stopped
    command: [redis-server, --save, ""]  # messages only wake workers, so none needs keeping
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  data:
  postgres:
