# Two servers behind HAProxy, with PostgreSQL and Redis. Clients connect to http://127.0.0.1:3000.
#
#   export MOBWRIGHT_JWT_SECRET=... POSTGRES_PASSWORD=...
#   docker compose -f deploy/compose.yaml up --build
name: mobwright

x-server: &server
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  command: [meadow, crypt, --db, "postgres://mobwright@postgres/mobwright"]
  environment:
    MOBWRIGHT_JWT_SECRET: ${MOBWRIGHT_JWT_SECRET:?Set it to the secret with which your login service signs tokens}
    MOBWRIGHT_REDIS_URL: redis://redis
    PGPASSWORD: ${POSTGRES_PASSWORD:?Set it to a password for the database}
  depends_on:
    postgres:
      condition: service_healthy
  init: true
  restart: unless-stopped
  stop_grace_period: 15s

services:
  server-a: *server
  server-b: *server

  haproxy:
    image: haproxy:2.8
    environment:
      MOBWRIGHT_BIND: ":3000"
      MOBWRIGHT_SERVER_A: server-a:3001
      MOBWRIGHT_SERVER_B: server-b:3001
      MOBWRIGHT_DNS: "1"
    volumes:
      - ./haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro
    ports:
      # Open it to other machines only once it has TLS.
      - 127.0.0.1:3000:3000
    restart: unless-stopped

  postgres:
    image: postgres:15
    environment:
      POSTGRES_USER: mobwright
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it to a password for the database}
    volumes:
      - ledger:/var/lib/postgresql/data
    healthcheck:
      # Over TCP: the image's first, temporary server listens only on a socket file.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, mobwright]
      interval: 2s
      retries: 30
    restart: unless-stopped

  redis:
    image: redis:7
    command: [redis-server, --save, ""]
    restart: unless-stopped

volumes:
  ledger:
