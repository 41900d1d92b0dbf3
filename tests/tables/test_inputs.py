import zipfile

import pytest

from harmonizer.errors import UnreadableInput
from harmonizer.tables import is_archive, read_inputs, unpack

DATA = "sample,depth,vwc_1\nA,5,0.2\nB,10,-9999\n"
DD = "Column_or_Row_Name,Unit,Definition,missing_value_code\n"


@pytest.fixture
def package(write):
    return lambda files: read_inputs({name: write(content, name) for name, content in files.items()})


def test_a_package_is_sorted_into_data_and_the_rest(package):
    inputs = package(
        {
            "README.md": "# Bog study\n",
            "plot.png": b"\x89PNG....",
            "sites.csv": "Name,Description,Latitude\nOak,A creek,45.1\nElm,A bog,45.2\n",
            "dd.csv": DD + "sample,N/A,Its name,\nDepth,cm,Below the litter,\nvwc_*,m3/m3,Water,-9999\n",
            "flmd.csv": "File_Name,File_Description,Missing_Value_Codes\nsamp*.csv,Cores,N/A; -1\n",
            "data/samples.csv": DATA,
        }
    )
    table, sites = inputs.tables
    assert (table.file, sites.file) == ("data/samples.csv", "sites.csv")
    assert [column.unit for column in table.columns] == ["", "cm", "m3/m3"]
    assert table.column("depth").definition == "Below the litter"
    assert table.column("vwc_1").missing_codes == ("N/A", "-1", "-9999")
    assert inputs.documents["README.md"] == "# Bog study\n"
    assert len(inputs.notes) == 4


def test_the_nearest_dictionary_wins(package):
    files = {"a.csv": DATA, "a_dd.csv": DD + "depth,cm,x,\n", "b.csv": DATA, "b_dd.csv": DD + "depth,m,x,\n"}
    assert {table.file: table.column("depth").unit for table in package(files).tables} == {
        "a.csv": "cm",
        "b.csv": "m",
    }


def test_units_that_disagree_are_asked_about(package, doubts):
    (table,) = package({"a.csv": DATA, "dd.csv": DD + "depth,cm,x,\n", "key.csv": DD + "depth,m,x,\n"}).tables
    assert (table.column("depth").unit, doubts(table)) == ("", {"conflicting-units"})


def test_examples_in_the_unit_column_are_not_units(package):
    (table,) = package({"a.csv": DATA, "dd.csv": DD + 'depth,"5, 10",x,\nsample,Oak Creek,x,\n'}).tables
    assert not any(column.unit for column in table.columns)


@pytest.mark.parametrize(
    "text",
    [
        "sample,variable,unit,value\nA,depth,cm,5\nA,temp,C,9\n",
        "Parameter,Unit,Oak,Elm\npH,,6,7\nDepth,cm,5,9\nNitrate,mg/L,1,2\n",
        "name,description\nA,Peat from the edge\nB,Peat from the middle\n",
    ],
)
def test_data_with_units_or_descriptions_is_not_a_dictionary(package, text):
    assert package({"a.csv": text}).tables[0].row_count == 2


def test_comments_of_a_hydrologic_file_lend_units(package):
    (table,) = package({"a.csv": "# HeaderRows_3\n# depth; cm; tape; none\n" + DATA}).tables
    assert table.column("depth").unit == "cm"


def test_file_metadata_gives_header_rows_but_cannot_drop_data(package):
    flmd = "file_name,file_description,data_orientation,header_rows\n*.csv,x,horizontal,2\n"
    inputs = package({"flmd.csv": flmd, "a.csv": DATA, "b.csv": DATA.replace("\n", "\nx,y,\n", 1)})
    assert [table.row_count for table in inputs.tables] == [2, 2]


def test_file_metadata_gives_orientation_unless_the_cells_deny_it(package, doubts):
    flmd = "file_name,file_description,data_orientation\n*.csv,x,vertical\n"
    inputs = package({"flmd.csv": flmd, "a.csv": DATA, "b.csv": "id,A,B\nfoo,1,2\nbar,3,4\n"})
    tables = {table.file: table for table in inputs.tables}
    assert (tables["a.csv"].transposed, doubts(tables["a.csv"])) == (False, {"orientation"})
    assert tables["b.csv"].column("foo").texts() == ["1", "2"]


def test_an_unreadable_table_among_several_is_a_question(package):
    (note,) = package({"a.csv": DATA, "b.csv": ""}).notes
    assert note.uncertain
    assert "b.csv is empty" in note.message


@pytest.mark.parametrize(
    ("files", "cause"), [({"a.csv": "id,ph\n"}, "no rows"), ({"dd.csv": DD + "a,m,x,\n"}, "dictionary")]
)
def test_inputs_without_data_are_refused(package, files, cause):
    with pytest.raises(UnreadableInput, match=cause):
        package(files)


@pytest.fixture
def zipped(tmp_path):
    def zipped(*members):
        with zipfile.ZipFile(tmp_path / "upload.zip", "w") as file:
            for member in members:
                file.writestr(member, DATA)
        return tmp_path / "upload.zip"

    return zipped


def test_unpacking_skips_clutter(zipped, tmp_path):
    path = zipped("data/a.csv", "__MACOSX/data/._a.csv", ".DS_Store", "data\\b.csv")
    assert is_archive(path)
    assert unpack(path, tmp_path / "out") == [tmp_path / "out/data/a.csv", tmp_path / "out/data/b.csv"]


def test_workbooks_and_text_are_not_archives(zipped, write):
    assert not is_archive(zipped("[Content_Types].xml"))
    assert not is_archive(write(DATA))


def link():
    member = zipfile.ZipInfo("link.csv")
    member.external_attr = 0o120777 << 16
    return member


@pytest.mark.parametrize("member", ["../outside.csv", "..\\outside.csv", "a.csv/b.csv", link()])
def test_a_bad_archive_is_refused_and_leaves_no_file(zipped, tmp_path, member):
    path = zipped("a.csv", member)
    with pytest.raises(UnreadableInput):
        unpack(path, tmp_path / "out")
    assert [each for each in tmp_path.rglob("*") if each.is_file()] == [path]


@pytest.mark.parametrize("limit", ["MAX_FILES", "MAX_UNPACKED_MB"])
def test_an_oversized_archive_is_refused(zipped, tmp_path, monkeypatch, limit):
    monkeypatch.setenv(f"HARMONIZER_{limit}", "1" if limit == "MAX_FILES" else "0.000001")
    with pytest.raises(UnreadableInput, match="more than"):
        unpack(zipped("a.csv", "b.csv"), tmp_path / "out")


PARAGRAPHS = (
    "We sampled soils in an old forest, Oregon, USA, in June 2021, at 650 m.\n"
    "Cores were taken with a steel corer, sieved, put on ice, and frozen, at -80 C.\n"
    "The DNA was extracted with a kit, checked, pooled, and sequenced, in the spring of 2022.\n"
)


def test_a_text_with_a_paragraph_to_a_line_is_a_document(package):
    inputs = package({"paper.txt": f"Old soils\n{PARAGRAPHS}", "samples.csv": DATA})
    assert ([each.name for each in inputs.tables], list(inputs.papers)) == (["samples.csv"], ["paper.txt"])


@pytest.mark.parametrize(
    "text",
    [
        PARAGRAPHS.replace(",", "") + DATA,
        "sample,notes\n"
        + "".join(f'{name},"{each}"\n' for name, each in zip("AB", PARAGRAPHS.split("\n"), strict=False)),
    ],
)
def test_long_sentences_above_or_within_a_table_leave_it_one(package, text):
    assert package({"samples.csv": text}).tables[0].column("sample").texts() == ["A", "B"]
