# docker compose up --detach --build
# docker compose exec brokerdeck cat /var/lib/brokerdeck/admin-password
#
# Then sign in as admin at http://127.0.0.1:8080. Brokers on this machine are at host.docker.internal.
name: brokerdeck

services:
  brokerdeck:
    build: .
    command: [serve, --wait-for-database]
    environment:
      BROKERDECK_DATABASE_URL: postgres://brokerdeck@%2Fvar%2Frun%2Fpostgresql/brokerdeck
    ports: ["127.0.0.1:8080:8080"]
    extra_hosts: ["host.docker.internal:host-gateway"]
    volumes:
      # The generated key and first password.
      - secrets:/var/lib/brokerdeck
      - socket:/var/run/postgresql
    depends_on:
      postgres: {condition: service_healthy}
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    stop_grace_period: 35s
    restart: unless-stopped

  # It has no network and is reached only through its socket, so it needs no password.
  postgres:
    image: postgres:17-bookworm
    network_mode: none
    environment:
      POSTGRES_USER: brokerdeck
      POSTGRES_HOST_AUTH_METHOD: trust
    volumes:
      - data:/var/lib/postgresql/data
      - socket:/var/run/postgresql
    healthcheck:
      # Over TCP, on which the image's first, temporary server does not listen.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=brokerdeck]
      interval: 5s
      start_period: 60s
    restart: unless-stopped

volumes:
  data:
  secrets:
  socket:
