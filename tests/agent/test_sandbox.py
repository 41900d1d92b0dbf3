import socket

import pytest

from harmonizer.agent.sandbox import MEBIBYTE, PYTHON, Limits, run_sandboxed

pytestmark = pytest.mark.usefixtures("sandbox")


def python(code, **options):
    return run_sandboxed([PYTHON, "-c", code], **options)


def test_inputs_are_read_only_and_one_folder_is_writable(tmp_path):
    source, out = tmp_path / "input.txt", tmp_path / "out"
    source.write_text("data")
    out.mkdir()
    run = run_sandboxed(["sh", "-c", f"cp {source} copy.txt && echo changed > {source}"], [source], out)
    assert run.returncode != 0 and "Read-only" in run.stderr
    assert source.read_text() == (out / "copy.txt").read_text() == "data"


def test_other_files_and_variables_are_out_of_sight(tmp_path, monkeypatch):
    (tmp_path / ".env").write_text("hush")
    monkeypatch.setenv("PRIVATE_NOTE", "hush")
    run = python(f"import os; print(dict(os.environ)); open({str(tmp_path / '.env')!r})")
    assert "PATH" in run.stdout and "hush" not in run.stdout
    assert "FileNotFoundError" in run.stderr


def test_there_is_no_network():
    with socket.create_server(("127.0.0.1", 0)) as ours:
        address = ours.getsockname()
        socket.create_connection(address).close()
        assert (
            "ConnectionRefusedError" in python(f"import socket; socket.create_connection({address})").stderr
        )


def test_even_root_has_no_capabilities():
    assert "PermissionError" in python("import os; os.chroot('/tmp')").stderr


def test_time_is_capped():
    assert python("import time; time.sleep(600)", limits=Limits(seconds=0.5)).returncode is None


def test_memory_is_capped():
    assert "MemoryError" in python("bytearray(300 << 20)", limits=Limits(memory_bytes=200 * MEBIBYTE)).stderr


def test_output_is_capped():
    run = python("while True: print('x' * 999)", limits=Limits(file_bytes=MEBIBYTE, output_bytes=500))
    assert run.returncode and len(run.stdout) < 600 and run.stdout.endswith("more bytes were cut]")


@pytest.mark.parametrize("folder", ["/tmp", "/", "/dev/shm"])
def test_scratch_space_is_capped(folder):
    code = f"for n in range(8): open(f'{folder}/{{n}}', 'wb', 0).write(bytes(1 << 19))"
    assert "OSError" in python(code, limits=Limits(file_bytes=MEBIBYTE)).stderr
