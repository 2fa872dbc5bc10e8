# A team server. docs/administration.md explains it; settings go in a file named .env beside it.
name: termsmith

x-termsmith: &termsmith
  build: .
  init: true
  restart: unless-stopped
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }
  env_file:
    - { path: .env, required: false }
  environment:
    TERMSMITH_DATABASE_URL_FILE: /secrets/database-url
    TERMSMITH_BROKER_URL_FILE: /secrets/broker-url
  volumes: ["secrets:/secrets:ro", "cache:/cache"]
  # Workers and beat touch this file every few seconds while their connection holds.
  healthcheck: &healthcheck
    test: [CMD-SHELL, "find /data/alive -mmin -1 | grep -q ."]
    interval: 15s
    timeout: 10s
    start_period: 2m

x-service: &service
  restart: unless-stopped
  depends_on:
    secrets: { condition: service_completed_successfully }

services:
  web:
    <<: *termsmith
    command: [termsmith, serve, --host, 0.0.0.0, --port, "8000", --no-browser]
    ports: ["${TERMSMITH_PUBLISH:-127.0.0.1:8000}:8000"]
    volumes: ["secrets:/secrets:ro", "cache:/cache", "data:/data"]
    healthcheck:
      <<: *healthcheck
      test:
        - CMD
        - python
        - -c
        - from http.client import HTTPConnection as C; c = C("127.0.0.1:8000"); c.request("GET", "/healthz"); assert c.getresponse().status == 200

  worker: # for more: docker compose up --scale worker=3
    <<: *termsmith
    command: [termsmith, worker, --queue, general, --no-beat]

  trainer: # only one, since it keeps every term's features in memory
    <<: *termsmith
    command: [termsmith, worker, --queue, training, --no-beat]

  beat:
    <<: *termsmith
    command: [termsmith, beat]

  postgres:
    <<: *service
    image: postgres:15-bookworm
    # The keepalives free the locks of a worker whose machine has vanished.
    command: [postgres, -c, tcp_keepalives_idle=30, -c, tcp_keepalives_interval=10, -c, tcp_keepalives_count=3]
    environment:
      POSTGRES_USER: termsmith
      POSTGRES_PASSWORD_FILE: /secrets/postgres
    shm_size: 256mb
    volumes: ["secrets:/secrets:ro", "postgres:/var/lib/postgresql/data"]
    healthcheck:
      <<: *healthcheck
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, termsmith]
      interval: 5s

  redis:
    <<: *service
    image: redis:7-bookworm
    command: [redis-server, /secrets/redis.conf, --appendonly, "yes", --maxmemory-policy, noeviction]
    volumes: ["secrets:/secrets:ro", "redis:/data"]
    healthcheck:
      <<: *healthcheck
      test: [CMD-SHELL, "REDISCLI_AUTH=$$(cat /secrets/redis) redis-cli ping | grep -q PONG"]
      interval: 5s

  secrets: # makes the passwords at the first start, and keeps them after that
    build: .
    network_mode: none
    volumes: ["secrets:/secrets"]
    command:
      - sh
      - -euc
      - |
        cd /secrets
        [ -s broker-url ] && exit
        for name in postgres redis; do
          python -c 'import secrets; print(secrets.token_hex(24))' > $$name
        done
        echo "requirepass $$(cat redis)" > redis.conf
        echo "postgres://termsmith:$$(cat postgres)@postgres:5432/termsmith" > database-url
        echo "redis://:$$(cat redis)@redis:6379/0" > broker-url

volumes:
  cache:
  data:
  postgres:
  redis:
  secrets:
