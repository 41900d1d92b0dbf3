"""Start, read and remove a container through the Docker Engine API."""

import logging
import os
import select
import socket
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from docker import APIClient
from docker.errors import APIError, DockerException, ImageNotFound
from docker.types import LogConfig, Mount
from docker.utils.socket import STDOUT, SocketError, next_frame_header, read_exactly
from pydantic import Field
from pydantic_settings import BaseSettings, SettingsConfigDict
from requests import RequestException

from harmonizer.errors import HarmonizerError

logger = logging.getLogger(__name__)

COMMAND = ["python", "-P", "-m", "harmonizer.job.container"]
LABEL = "harmonizer.job"
LONGEST_LINE = 32 << 20


class ContainerSettings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="HARMONIZER_", env_file=".env", env_ignore_empty=True, extra="ignore"
    )

    docker_host: str = Field("unix:///var/run/docker.sock", pattern="^unix://")
    job_image: str = "harmonizer-agent:latest"
    host_project_dir: Path | None = None
    container_app_dir: Path = Path("/app")
    agent_network: str | None = None
    agent_memory_mb: int = Field(4096, ge=512)
    agent_cpus: float = Field(2, gt=0)
    agent_seconds: float = Field(7200, gt=0)


class ContainerFault(HarmonizerError):
    """The agent's container did not start, or broke the protocol."""


class Streams:
    """A running container's standard input, output and error."""

    def __init__(self, attached: Any) -> None:
        self._attached, self._output, self.last_errors = attached, b"", b""

    def send(self, line: str) -> None:
        self._attached._sock.sendall(line.encode() + b"\n")

    def lines(self, seconds: float) -> list[bytes] | None:
        """What it has printed, if anything within `seconds`. None once it has ended."""
        # `select.select` fails in a process that has over 1,024 files open.
        watcher = select.poll()
        watcher.register(self._attached, select.POLLIN)
        if not watcher.poll(seconds * 1000):
            return []
        stream, size = next_frame_header(self._attached)
        if size < 0:
            return None
        if size + len(self._output) > LONGEST_LINE:
            raise ContainerFault("The agent's container printed a line that is too long to be a report.")
        data = read_exactly(self._attached, size)
        if stream != STDOUT:
            self.last_errors = (self.last_errors + data)[-2000:]
            return []
        *lines, self._output = (self._output + data).split(b"\n")
        return lines


@contextmanager
def container_for(folder: Path, settings: ContainerSettings) -> Iterator[Streams]:
    """Run a container until the block ends. The job's folder is mounted read-only at the same path."""
    with _as_container_fault(settings), closing(APIClient(settings.docker_host, version="auto")) as engine:
        for earlier in engine.containers(all=True, filters={"label": f"{LABEL}={folder}"}):
            _remove(engine, earlier["Id"])
        container = _create(engine, folder, settings)
        try:
            every_stream = {"stream": 1, "stdin": 1, "stdout": 1, "stderr": 1}
            attached = engine.attach_socket(container, every_stream)
            with closing(attached._response):
                engine.start(container)
                yield Streams(attached)
        finally:
            _remove(engine, container)


def _create(engine: APIClient, folder: Path, settings: ContainerSettings) -> str:
    ours, memory = _own_container(engine), settings.agent_memory_mb << 20
    networks = list(ours.get("NetworkSettings", {}).get("Networks", ()))
    limits = engine.create_host_config(
        mounts=[Mount(str(folder), str(_on_the_host(folder, ours, settings)), "bind", read_only=True)],
        read_only=True,
        # The Claude Agent SDK is started through a script there.
        tmpfs={"/tmp": f"rw,exec,nosuid,nodev,mode=1777,size={memory // 4}"},
        cap_drop=["ALL"],
        security_opt=["no-new-privileges"],
        mem_limit=memory,
        memswap_limit=memory,
        nano_cpus=int(settings.agent_cpus * 1e9),
        pids_limit=512,
        network_mode=settings.agent_network or (networks[0] if len(networks) == 1 else "bridge"),
        log_config=LogConfig(type="none"),
        init=True,
        auto_remove=True,
    )
    created = engine.create_container(
        settings.job_image,
        COMMAND,
        # The folder's owner can read it, but root is never used.
        user=f"{os.getuid()}:{os.getgid()}" if os.getuid() else None,
        environment={"HOME": "/tmp", "HARMONIZER_OFFLINE": "1"},
        labels={LABEL: str(folder)},
        stdin_open=True,
        host_config=limits,
    )
    return str(created["Id"])


def _own_container(engine: APIClient) -> dict[str, Any]:
    """Describe the container that this process runs in, if any. Its host name is by default its id."""
    with suppress(APIError):
        found = dict(engine.inspect_container(socket.gethostname()))
        if found["Config"]["Hostname"] == socket.gethostname():
            return found
    return {}


def _on_the_host(folder: Path, ours: dict[str, Any], settings: ContainerSettings) -> Path:
    """Translate a path in a worker's container to the host's, which the engine needs."""
    mounted = {Path(mount["Destination"]): Path(mount["Source"]) for mount in ours.get("Mounts", ())}
    if settings.host_project_dir:
        mounted.setdefault(settings.container_app_dir, settings.host_project_dir)
    inside = next((parent for parent in folder.parents if parent in mounted), None)
    return mounted[inside] / folder.relative_to(inside) if inside else folder


def _remove(engine: APIClient, container: str) -> None:
    try:
        engine.remove_container(container, v=True, force=True)
    except (DockerException, OSError) as error:
        # 404 and 409: it has removed itself, or is about to.
        if getattr(error, "status_code", None) not in (404, 409):
            logger.warning("Cannot remove the container %s: %s", container, error)


@contextmanager
def _as_container_fault(settings: ContainerSettings) -> Iterator[None]:
    try:
        yield
    except ImageNotFound as error:
        raise ContainerFault(
            f"There is no image {settings.job_image}. Run `just docker-build`, or set HARMONIZER_JOB_IMAGE."
        ) from error
    except APIError as error:
        raise ContainerFault(f"The container engine refused: {error.explanation}") from error
    except (DockerException, RequestException, SocketError, ConnectionError, TimeoutError) as error:
        raise ContainerFault(
            f"The container engine at {settings.docker_host} does not answer. Check that it is running, "
            "and that this user may use its socket."
        ) from error
