# Source this to start a throwaway Postgres on loopback. It sets TEST_POSTGRES_URL, and stops when the shell exits.
postgres_bin=$(printf '%s\n' /usr/lib/postgresql/*/bin | sort -V | tail -n 1)
postgres_dir=$(mktemp -d)
postgres_port=$(python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])')

# Postgres refuses to run as root.
as_postgres() { if [ "$(id -u)" = 0 ]; then (cd / && runuser -u postgres -- "$@"); else "$@"; fi; }
[ "$(id -u)" != 0 ] || chown postgres "$postgres_dir"

as_postgres "$postgres_bin/initdb" -D "$postgres_dir/data" -U harmonizer -A trust -E UTF8 --no-sync >/dev/null
as_postgres "$postgres_bin/pg_ctl" -D "$postgres_dir/data" -l "$postgres_dir/log" -w start \
    -o "-h 127.0.0.1 -p $postgres_port -k $postgres_dir -c fsync=off" >/dev/null
trap 'as_postgres "$postgres_bin/pg_ctl" -D "$postgres_dir/data" -m immediate stop >/dev/null; rm -rf "$postgres_dir"' EXIT
export TEST_POSTGRES_URL="postgresql+psycopg://harmonizer@127.0.0.1:$postgres_port/postgres"
