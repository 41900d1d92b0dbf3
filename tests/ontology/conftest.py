import io
import shutil
import tarfile
from pathlib import Path

import pytest

from harmonizer.ontology import TermIndex


@pytest.fixture(scope="session")
def envo_file():
    return Path(__file__).with_name("envo.obo")


@pytest.fixture(scope="session")
def taxdump_file(tmp_path_factory):
    tables = {
        "merged.dmp": [(46, 4577)],
        "names.dmp": [
            (1, "root", "", "scientific name"),
            (3497, "Morus", "Morus <plants>", "scientific name"),
            (4577, "Zea mays L., 1753", "", "authority"),
            (4577, "Zea mays", "", "scientific name"),
            (4577, "maize", "", "common name"),
            (33090, "Viridiplantae", "", "scientific name"),
            (37577, "Morus", "Morus <birds>", "scientific name"),
            (381124, "Zea mays subsp. mays", "", "scientific name"),
            (381124, "maize", "", "genbank common name"),
        ],
        "nodes.dmp": [
            (taxon, parent, "no rank")
            for taxon, parent in [
                (1, 1),
                (3497, 33090),
                (4577, 33090),
                (33090, 1),
                (37577, 1),
                (381124, 4577),
            ]
        ],
    }
    path = tmp_path_factory.mktemp("ncbi") / "taxdump.tar.gz"
    with tarfile.open(path, "w:gz") as archive:
        for name, rows in tables.items():
            content = "".join("\t|\t".join(map(str, row)) + "\t|\n" for row in rows).encode()
            member = tarfile.TarInfo(name)
            member.size, member.mtime = len(content), 1_900_000_000
            archive.addfile(member, io.BytesIO(content))
    return path


@pytest.fixture(scope="session")
def index(tmp_path_factory, envo_file, taxdump_file):
    folder = tmp_path_factory.mktemp("ontologies")
    shutil.copy(envo_file, folder)
    shutil.copy(taxdump_file, folder)
    return TermIndex(folder, tmp_path_factory.mktemp("cache"))


@pytest.fixture
def folders(tmp_path):
    """Where releases and their indexes go. Neither exists yet."""
    return tmp_path / "ontologies", tmp_path / "cache"
