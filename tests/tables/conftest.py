import pytest

from harmonizer.tables import ReadOptions, read_tables


@pytest.fixture
def write(tmp_path):
    def write(content, name="table.csv"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def read(write):
    """The first table of a text file with the given content."""
    return lambda content, **options: read_tables(write(content), ReadOptions(**options))[0]


@pytest.fixture
def cells():
    return lambda table: {column.name: column.texts() for column in table.columns}


@pytest.fixture
def doubts():
    """The codes of the notes that a curator must confirm."""
    return lambda table: {note.code for note in table.notes if note.uncertain}
