"""A stand-in for the Docker Engine API on a socket of the test's own. Its containers are bubblewrap's."""

import json
import os
import re
import shutil
import struct
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from socketserver import ThreadingUnixStreamServer
from urllib.parse import unquote


class Engine(ThreadingUnixStreamServer):
    """A container sees nothing of the folder `hidden` but what it mounts, and can write only to /tmp."""

    daemon_threads = True

    def __init__(self, hidden):
        # Not under tmp_path: the path of a socket must be short.
        self.home = Path(tempfile.mkdtemp())
        super().__init__(str(self.home / "socket"), _Handler)
        self.url, self.hidden = f"unix://{self.home}/socket", hidden
        self.images, self.left_over, self.own_container = {"harmonizer-agent:latest"}, [], None
        self.script = None
        """Python to run in place of the container's command."""
        self.created, self.removed, self.processes, self.started = [], [], [], threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def close(self):
        self.shutdown()
        self.server_close()
        shutil.rmtree(self.home)
        for process in self.processes:
            process.kill()
            process.wait()

    def start(self):
        config = self.created[-1]
        scratch = tempfile.mkdtemp(dir=self.home)
        line = ["bwrap", "--die-with-parent", "--unshare-pid", "--ro-bind", "/", "/", "--dev", "/dev"]
        line += ["--proc", "/proc", "--tmpfs", str(self.hidden), "--bind", scratch, scratch, "--chdir", "/"]
        for mount in config["HostConfig"]["Mounts"]:
            line += ["--ro-bind" if mount["ReadOnly"] else "--bind", mount["Source"], mount["Target"]]
        arguments = ["-c", self.script] if self.script else config["Cmd"][1:]
        environment = dict(pair.split("=", 1) for pair in config["Env"])
        environment |= {"PATH": os.environ["PATH"], "TMPDIR": scratch, "HOME": scratch}
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        self.processes.append(
            subprocess.Popen([*line, sys.executable, *arguments], env=environment, bufsize=0, **pipes)
        )


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def answer(self):
        engine, body = self.server, self.rfile.read(int(self.headers.get("Content-Length", 0)))
        path, _, query = re.sub(r"^/v[\d.]+", "", self.path).partition("?")
        match [self.command, *path.split("/")[1:]]:
            case ["GET", "version"]:
                self.reply(200, {"ApiVersion": "1.47"})
            case ["GET", "containers", "json"]:
                self.reply(200, [{"Id": name} for name, label in engine.left_over if label in unquote(query)])
            case ["GET", "containers", _, "json"] if engine.own_container:
                self.reply(200, engine.own_container)
            case ["POST", "containers", "create"] if json.loads(body)["Image"] not in engine.images:
                self.reply(404, {"message": "No such image"})
            case ["POST", "containers", "create"]:
                engine.created.append(json.loads(body))
                self.reply(201, {"Id": f"container{len(engine.created)}"})
            case ["POST", "containers", _, "attach"]:
                self.attach()
            case ["POST", "containers", _, "start"]:
                self.reply(204)
                engine.started.set()
            case ["DELETE", "containers", name]:
                engine.removed.append(name)
                for process in engine.processes:
                    process.kill()
                self.reply(204)
            case _:
                self.reply(404, {"message": "No such container"})

    do_GET = do_POST = do_DELETE = answer

    def attach(self):
        self.close_connection = True
        self.wfile.write(b"HTTP/1.1 101 UPGRADED\r\nConnection: Upgrade\r\nUpgrade: tcp\r\n\r\n")
        self.server.started.wait()
        self.server.started.clear()
        self.server.start()
        process, sending = self.server.processes[-1], threading.Lock()

        def pass_input():
            with suppress(OSError), process.stdin:
                while data := self.connection.recv(4096):
                    process.stdin.write(data)

        def pass_output(number, pipe):
            with pipe:
                while data := pipe.read(4096):
                    with sending, suppress(OSError):
                        self.connection.sendall(struct.pack(">BxxxL", number, len(data)) + data)

        threading.Thread(target=pass_input, daemon=True).start()
        (errors := threading.Thread(target=pass_output, args=(2, process.stderr))).start()
        pass_output(1, process.stdout)
        errors.join()
        process.wait()  # Or bubblewrap would die with this thread.

    def reply(self, status, content=None):
        body = b"" if content is None else json.dumps(content).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass
