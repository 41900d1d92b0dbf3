set positional-arguments

# List the recipes
default:
    @just --list

# Install the project and its development tools
install:
    uv sync

# Run the tests
test *args:
    uv run pytest "$@"

# Check style, types and layers
lint:
    uv run ruff check .
    uv run ruff format --check .
    uv run mypy
    uv run lint-imports
    uv run python -m harmonizer.targets.soil_moisture.generate --check

# Lint, then test
check: lint (test "-n" "auto")

# Make a job from a spreadsheet and run its pre-pass
prepass F *args:
    uv run python -m harmonizer.job.setup "$@"

# Start the web app
web *args:
    uv run harmonizer web "$@"

# Serve the MCP tools of the job in HARMONIZER_JOB_ID on stdio
tools:
    @uv run python -m harmonizer_tools

# Copy the agent's skills into a folder
skills dir=".":
    uv run python -m harmonizer.agent.skills "$1"

# Run the agent on what is open in a job
loop JOB_DIR:
    uv run python -m harmonizer.orchestrator "$1"

# Generate the soil-moisture schema's pydantic and JSON Schema files
gen:
    uv run python -m harmonizer.targets.soil_moisture.generate

# Build the base, web and agent images
docker-build:
    docker build -f Dockerfile.base -t harmonizer-base:latest .
    docker build -f Dockerfile.web -t harmonizer-web:latest .
    docker build -f Dockerfile.agent -t harmonizer-agent:latest .

# Build, then start Postgres, the web app and a worker
docker-up *args: docker-build
    docker compose up "$@"
