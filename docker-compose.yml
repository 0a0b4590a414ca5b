# Settings come from .env, which docs/operating.md shows how to write.
# More workers: docker compose up --detach --scale worker=4
name: botarena

x-arena: &arena
  build:
    context: .
    args:
      ARENA_BOT_PACKAGES: ${ARENA_BOT_PACKAGES:-}
  init: true
  restart: unless-stopped
  stop_grace_period: 20s
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  tmpfs: [/tmp]
  logging: &logging
    driver: local
  depends_on: &servers
    postgres: {condition: service_healthy}
    valkey: {condition: service_healthy}

x-environment: &environment
  ARENA_DATA: /data
  CELERY_BROKER_URL: redis://:${VALKEY_PASSWORD:?set it in .env}@valkey:6379/0
  ARENA_LEASE_SECONDS: ${ARENA_LEASE_SECONDS:-}
  ARENA_LOG_LEVEL: ${ARENA_LOG_LEVEL:-}
  ARENA_REPLAY_MB: ${ARENA_REPLAY_MB:-}
  ARENA_UPLOAD_MB: ${ARENA_UPLOAD_MB:-}

x-site-environment: &site-environment
  <<: *environment
  DATABASE_URL: postgres://arena:${POSTGRES_PASSWORD:?set it in .env}@postgres:5432/arena
  # With this they make the workers' role. By default it is the one secret that workers have anyway.
  ARENA_WORKER_PASSWORD: ${ARENA_WORKER_PASSWORD:-${VALKEY_PASSWORD}}

x-timing: &timing
  interval: 10s
  timeout: 5s
  retries: 3
  start_period: 60s

services:
  web:
    <<: *arena
    command: [arena, web, --host, 0.0.0.0, --port, "8000"]
    # The rest of .env reaches the web server and the scheduler, which mails alerts. Workers run
    # strangers' code, so they get none of its secrets.
    env_file: &other-settings
      - {path: .env, required: false}
    environment: *site-environment
    ports: ["${ARENA_PUBLISH:-127.0.0.1:8000}:8000"]
    volumes: [web-data:/data]
    healthcheck:
      <<: *timing
      test: [CMD, python, -c, "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/healthz'); assert c.getresponse().status == 200"]

  # Each of these gets a /data of its own from the image, and keeps nothing of value in it.
  worker:
    <<: *arena
    command: [arena, worker]
    depends_on:
      <<: *servers
      web: {condition: service_healthy}
    environment:
      <<: *environment
      DATABASE_URL: postgres://arena_match_worker:${ARENA_WORKER_PASSWORD:-${VALKEY_PASSWORD}}@postgres:5432/arena
      ARENA_WORKERS: ${ARENA_WORKERS:-1}
    healthcheck:
      <<: *timing
      test: [CMD-SHELL, 'find "$$ARENA_DATA/worker.alive" -mmin -1 | grep -q .']

  scheduler:
    <<: *arena
    command: [arena, beat]
    env_file: *other-settings
    environment: *site-environment
    healthcheck:
      <<: *timing
      test: [CMD-SHELL, 'find "$$ARENA_DATA/scheduler.alive" -mmin -1 | grep -q .']

  postgres:
    image: postgres:17
    restart: unless-stopped
    user: postgres
    logging: *logging
    shm_size: 256mb
    command: [postgres, -c, max_connections=300]
    environment:
      POSTGRES_USER: arena
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: [database:/var/lib/postgresql/data]
    healthcheck:
      <<: *timing
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, arena]

  # It needs no volume: a lost message is sent again.
  valkey:
    image: valkey/valkey:8
    restart: unless-stopped
    user: valkey
    logging: *logging
    command: [valkey-server, --save, "", --requirepass, "${VALKEY_PASSWORD:?set it in .env}"]
    environment:
      REDISCLI_AUTH: ${VALKEY_PASSWORD:?set it in .env}
    healthcheck:
      <<: *timing
      test: [CMD-SHELL, valkey-cli ping | grep -q PONG]

volumes:
  database:
  web-data:
