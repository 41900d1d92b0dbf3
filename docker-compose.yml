# `just docker-up` builds the images and starts this. Copy .env.example to .env first; see docs/deployment.md.
name: harmonizer

x-harmonizer: &harmonizer
  image: harmonizer-web:latest
  pull_policy: never
  restart: ${HARMONIZER_RESTART_POLICY:-unless-stopped}
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  # Longer than HARMONIZER_SHUTDOWN_SECONDS, after which running jobs are handed back.
  stop_grace_period: 60s
  env_file: [{ path: .env, required: false }]
  depends_on:
    db: { condition: service_healthy }

x-environment: &environment
  HARMONIZER_DATABASE_URL: postgresql+psycopg://${POSTGRES_USER:-harmonizer}@db/${POSTGRES_DB:-harmonizer}
  # Apart from the URL, so that it may hold any character.
  PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
  HARMONIZER_QUEUE: procrastinate
  HARMONIZER_JOBS_ROOT: /app/jobs
  HARMONIZER_ONTOLOGY_DIR: /app/ontologies
  HARMONIZER_CACHE_DIR: /app/cache
  HARMONIZER_LOG_FORMAT: ${HARMONIZER_LOG_FORMAT:-json}

services:
  db:
    image: postgres:18
    restart: ${HARMONIZER_RESTART_POLICY:-unless-stopped}
    environment:
      POSTGRES_USER: ${POSTGRES_USER:-harmonizer}
      POSTGRES_DB: ${POSTGRES_DB:-harmonizer}
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    ports: ["127.0.0.1:${POSTGRES_PORT:-5432}:5432"]
    networks: [database]
    # From version 18 the image keeps its data in a folder for each version, below this one.
    volumes: ["database:/var/lib/postgresql"]
    healthcheck:
      test: ["CMD-SHELL", 'pg_isready -h 127.0.0.1 -U "$$POSTGRES_USER" -d "$$POSTGRES_DB"']
      interval: 5s
      timeout: 5s
      retries: 20

  web:
    <<: *harmonizer
    environment: *environment
    ports: ["${BIND_ADDRESS:-127.0.0.1}:${PORT:-8080}:8080"]
    networks: [database]
    volumes: ["jobs:/app/jobs", "ontologies:/app/ontologies"]
    healthcheck:
      test: ["CMD", "python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8080/readyz', timeout=5)"]
      interval: 15s
      timeout: 10s
      start_period: 60s

  worker:
    <<: *harmonizer
    command: ["harmonizer", "worker", "--heartbeat", "/tmp/heartbeat"]
    environment:
      <<: *environment
      HARMONIZER_USE_CONTAINER_ISOLATION: ${HARMONIZER_USE_CONTAINER_ISOLATION:-1}
      HARMONIZER_AGENT_NETWORK: ${HARMONIZER_AGENT_NETWORK:-harmonizer_agents}
      HARMONIZER_ADMIN_PASSWORD: ""
    # After the web app, so that only one container fills the new volumes from the image.
    depends_on:
      db: { condition: service_healthy }
      web: { condition: service_started }
    networks: [database, agents]
    # Only the worker holds the engine's socket, and it listens on no port.
    volumes: ["jobs:/app/jobs", "ontologies:/app/ontologies:ro", "/var/run/docker.sock:/var/run/docker.sock"]
    group_add: ["${DOCKER_GID:-999}"]
    healthcheck:
      test: ["CMD-SHELL", 'test -n "$$(find /tmp/heartbeat -mmin -1)"']
      interval: 15s
      timeout: 5s
      start_period: 60s

networks:
  database:
  # Agents reach their model from here. Neither the database nor the web app is on it.
  agents:
    name: harmonizer_agents

volumes:
  database:
  jobs:
  ontologies:
