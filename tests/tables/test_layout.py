import pytest

from harmonizer.errors import UnreadableInput

HEADER = "sample,site,date,ph,depth\n"
ROWS = "S1,Oak Creek,2021-05-03,6.5,10\nS2,Oak Creek,2021-05-04,7.1,20\nS3,Elm Bog,2021-05-05,5.2,45\n"
CLEAN = {
    "sample": ["S1", "S2", "S3"],
    "site": ["Oak Creek", "Oak Creek", "Elm Bog"],
    "date": ["2021-05-03", "2021-05-04", "2021-05-05"],
    "ph": ["6.5", "7.1", "5.2"],
    "depth": ["10", "20", "45"],
}


@pytest.mark.parametrize(
    "above",
    [
        "Soil survey 2021\n",
        "Soil survey 2021,,,,\n,,,,\n",
        "Table S1. Sites, dates, and soil properties\n",
        "Exported by,someone\nExported on,2021-06-01\n\n",
        "Project:,Bogs,Date:,2021-06-01,\n",
        "# one, two, three, four, five\n# more\n",
        "# Station, Colorado, 3400 m, daily, provisional\n",
        "#\n" * 300,
        "Sample ID,,MIxS,,\n",
        "Identity,Identity,Event,Soil,Soil\n",
        "Checklist,ERC000022,GSC MIxS soil\n",
        "1,2,3,4,5\n",
        "The name of the sample,Where it was taken from,The day it was taken,"
        "The acidity of the soil,How deep it was taken\n",
        "sep=,\n",
        "```csv\n",
    ],
)
def test_lines_above_the_header_are_not_data(read, cells, doubts, above):
    table = read(above + HEADER + ROWS)
    assert cells(table) == CLEAN
    assert table.header_row == above.count("\n") + 1
    assert table.column("ph").cell(0).address == f"D{table.header_row + 1}"
    assert not doubts(table)


@pytest.mark.parametrize(
    "between",
    [
        ",,yyyy-mm-dd,,cm\n",
        "-,-,-,(pH units),(cm)\n",
        "5s,15s,20d,14n,14n\n",
        "#units,,,,cm\n",
        ",,,-,-\n",
        ",,,,g dry soil\n",
        "N/A,N/A,N/A,N/A,centimeters\n",
        "#q2:types,categorical,categorical,numeric,numeric\n",
        "text,text,date,float,integer\n",
        "required,optional,required,optional,optional\n",
        "#a comment\n",
        "A name of the sample,Where it was taken from,Day on which it was taken,Acidity in water,Depth\n",
        "------,----,----,--,-----\n",
        "\n",
    ],
)
def test_rows_that_describe_the_columns_are_not_data(read, cells, doubts, between):
    table = read(HEADER + between + ROWS)
    assert cells(table) == CLEAN
    assert not doubts(table)


@pytest.mark.parametrize(
    "below",
    [
        "Total,,,18.8,75\n",
        "\nMean,,,6.27,25\nSD,,,0.97,18\nn,,,3,3\n",
        ",,,18.8,75\n",
        ",,Average,6.27,25\n",
        "Site mean,,,6.27,25\n",
        "\nNotes:\npH was measured in water, at a ratio of 1 to 2\n",
        "* below the detection limit\n",
        "Samples were kept on ice until analysis\n",
        "nd = not determined\n",
        "# end\n",
        ",,,,\n,,,,\n",
        "NA,NA,NA,NA,NA\n",
        ",,,#DIV/0!,\n",
        "(3 rows)\n",
        "```\n",
        HEADER,
    ],
)
def test_totals_and_notes_below_are_not_data(read, cells, doubts, below):
    table = read(HEADER + ROWS + below)
    assert cells(table) == CLEAN
    assert not doubts(table)
    assert table.notes or not below.strip(",\n")


@pytest.mark.parametrize(
    "row",
    [
        "S4,,,,",
        "Blank,,,,",
        "Negative control,NA,NA,NA,NA",
        "PCR blank from the second plate,NA,NA,NA,NA",
        "Mock,not applicable,not collected,missing,n.d.",
        "Blank,control,control,control,control",
        "Blank,lab,,n.a.,surface",
        "SD,Elm Bog,2021-05-06,6,5",
        "Total,Elm Bog,2021-05-06,6,5",
        "#4,Elm Bog,2021-05-06,6,5",
        ",Elm Bog,2021-05-06,6,5",
        "Kit,,,<0.1,",
        "Extraction blank of plate two,,,,",
        "Mock community of ten strains,Bought from a vendor in spring,NA,NA,NA",
    ],
)
@pytest.mark.parametrize("place", ["first", "last", "after a gap"])
def test_a_row_that_may_be_a_sample_stays_or_is_asked_about(read, doubts, row, place):
    body = {"first": f"{row}\n{ROWS}", "last": f"{ROWS}{row}\n", "after a gap": f"{ROWS}\n{row}\n"}[place]
    table = read(HEADER + body)
    assert list(table.by_name) == list(CLEAN)
    if row.startswith("Total") and place != "first":
        assert doubts(table)
    else:
        assert table.row_count == 4


def test_total_as_a_category_is_data(read, doubts):
    table = read("fraction,iron\nDissolved,1\nTotal,3\nDissolved,2\nTotal,5\n")
    assert table.row_count == 4
    assert not doubts(table)


def test_a_commented_out_sample_is_kept_and_asked_about(read, doubts):
    table = read(HEADER + ROWS + "#S4,Elm Bog,2021-05-06,6,5\n")
    assert (table.row_count, doubts(table)) == (4, {"possible-comment"})


def test_a_second_table_below_is_set_aside_with_a_question(read, cells, doubts):
    table = read(HEADER + ROWS + "\nWeather\nmonth,rain,sun,wind,frost\nMay,10,20,3,0\nJune,4,25,2,0\n")
    assert (cells(table), doubts(table)) == (CLEAN, {"second-table"})


def test_units_and_descriptions_go_to_their_columns(read):
    described = (
        "Name of the sample taken,Place it was taken from,Day it was taken on,Acidity in water,Depth\n"
    )
    table = read("Bog survey\n" + HEADER + described + ",,,,[cm]\n" + ROWS + "Source: field book\n")
    assert (table.column("depth").unit, table.column("ph").definition) == ("cm", "Acidity in water")
    assert table.preamble == ("Bog survey", "Source: field book")


@pytest.mark.parametrize("name", ["#SampleID", "# Sample", "#", "*sample_name"])
def test_a_marked_header_keeps_its_text(read, name):
    table = read(f"# A comment\n{name}\tsite\ttype\nA\tOak\tsoil\nB\tElm\tsoil\n")
    assert (list(table.by_name), table.row_count) == ([name, "site", "type"], 2)


def test_an_offset_table_keeps_its_addresses(read):
    table = read(",,\n,,\n,id,ph\n,A,6\n,,\n,B,7\n")
    assert list(table.by_name) == ["id", "ph"]
    assert table.column("ph").cell(1).address == "C6"


def test_duplicate_and_missing_names_are_made_unique(read):
    table = read("id,ph,ph,,ph #2,empty,\nA,1,2,3,4,,\nB,5,6,7,8,,\n")
    assert list(table.by_name) == ["id", "ph", "ph #3", "column D", "ph #2", "empty"]
    assert {note.code for note in table.notes} >= {"duplicate-header", "missing-header"}


@pytest.mark.parametrize(
    ("header", "names"),
    [
        (",Air,,Soil,\nid,temp,rh,temp,ph\n", ["id", "Air temp", "rh", "Soil temp", "ph"]),
        ("id,Depth,,pH,Moisture\n,top,bottom,,\n", ["id", "Depth top", "Depth bottom", "pH", "Moisture"]),
        ("id,pH,,TOC,\n,mean,sd,mean,sd\n", ["id", "pH mean", "pH sd", "TOC mean", "TOC sd"]),
        (
            "id,Nitrate,,Cations,\n,mg/L,uM,K,Ca\n",
            ["id", "Nitrate mg/L", "Nitrate uM", "Cations K", "Cations Ca"],
        ),
        (
            "z6-1,Port1,Port1,Port2,Port2\n# Records: 2,T12,T12,T12,T12\nTimestamp,VWC,Temp,VWC,Temp\n",
            ["Timestamp", "Port1 T12 VWC", "Port1 T12 Temp", "Port2 T12 VWC", "Port2 T12 Temp"],
        ),
    ],
)
def test_a_header_of_several_rows_names_each_column(read, header, names):
    table = read(header + "A1,1,2,3,4\nA2,5,6,7,8\n")
    assert (list(table.by_name), table.row_count) == (names, 2)


def test_a_template_with_sections_and_guidance_and_only_text(read, cells):
    table = read(
        "Sample ID,MIxS,,\nsample name,growth facility,environmental medium,collection date\n"
        "guidance,pick one,use a term,ISO\nBog A,field,peat soil,\nBog B,field,peat soil,\n"
    )
    assert cells(table)["sample name"] == ["Bog A", "Bog B"]


def test_a_table_of_words_alone_keeps_its_first_row(read):
    table = read(",habitat,host\nalpha,forest site,oak\nbeta,meadow,clover\ngamma,bog,moss\n")
    assert (list(table.by_name), table.row_count) == (["column A", "habitat", "host"], 3)


def test_a_logger_file_has_units_and_a_processing_row(read):
    table = read(
        '"TOA5","Bog","CR1000","1","Std","CPU:a.CR1","2","Soil"\n"TIMESTAMP","RECORD","VWC"\n'
        '"TS","RN","m^3/m^3"\n"","","Avg"\n"2021-05-03 00:00:00",1,0.2\n"2021-05-03 01:00:00",2,"NAN"\n'
    )
    assert (table.column("VWC").texts(), table.column("VWC").unit) == (["0.2", "NAN"], "m^3/m^3")


def test_a_file_without_a_header_loses_no_row(read, doubts):
    table = read(ROWS)
    assert (table.header_row, table.row_count, doubts(table)) == (0, 3, {"no-header"})


def test_a_header_that_names_few_columns_is_asked_about(read, doubts):
    assert doubts(read("id,ph,,,\nA,1,2,3,4\nB,5,6,7,8\n")) == {"doubtful-header"}


def test_names_that_end_in_units_are_not_a_unit_row(read):
    table = read("Design,,Soil,\nplot,tot_K_ppm,C_pct,PAR_(umol/m2s)\nA1,1,2,3\nA2,4,5,6\n")
    assert list(table.by_name) == ["plot", "tot_K_ppm", "C_pct", "PAR_(umol/m2s)"]


def test_names_that_are_also_units_are_a_header_below_groups(read):
    table = read("Sample,Soil,,\nID,pH,C,N\n,,%,%\nA1,6,1,2\nA2,7,2,3\n")
    assert [(column.name, column.unit) for column in table.columns] == [
        ("ID", ""),
        ("pH", ""),
        ("C", "%"),
        ("N", "%"),
    ]


def test_a_header_repeated_after_a_gap_loses_no_rows_above(read):
    assert read("id,ph\nS1,6\nS2,7\n\nid,ph\nS3,6\n").column("id").texts() == ["S1", "S2", "S3"]


def test_a_narrow_table_above_a_wide_one_is_asked_about(read, doubts):
    assert doubts(read("id,ph\nA1,6\nA2,7\n\n" + HEADER + ROWS)) == {"preamble"}


def test_numbered_rows_left_unfilled_are_asked_about(read, doubts):
    assert doubts(read("no,site,ph\n1,Oak,6\n2,Elm,7\n3,,\n")) == {"possible-blank"}


@pytest.mark.parametrize("values", [("6", "7"), ("peat", "clay")])
def test_names_may_all_start_with_a_hash(read, values):
    assert read("id,soil\n#A1,{}\n#A2,{}\n".format(*values)).column("id").texts() == ["#A1", "#A2"]


def test_years_may_be_names(read):
    assert list(read("site,2019,2020\nOak,1.5,2\nElm,3,4\n").by_name) == ["site", "2019", "2020"]


def test_the_header_row_can_be_given(read, doubts):
    assert list(read("a,b\nc,d\ne,f\n", header_row=2).by_name) == ["c", "d"]
    table = read("a,b\nc,d\n", header_row=0)
    assert (table.row_count, doubts(table)) == (2, set())
    with pytest.raises(UnreadableInput, match="nothing in row 9"):
        read("a,b\nc,d\n", header_row=9)


def test_row_names_written_by_r_do_not_shift_the_columns(read, cells):
    table = read('"site" "ph" "depth"\n"A" "Oak Creek" 6.5 1\n"B" "Elm" 7 2\n')
    assert cells(table) == {
        "column A": ["A", "B"],
        "site": ["Oak Creek", "Elm"],
        "ph": ["6.5", "7"],
        "depth": ["1", "2"],
    }


def test_a_trailing_delimiter_is_not_a_row_name(read, cells, doubts):
    table = read("id,ph\nA,6,\nB,7,\n")
    assert (cells(table), doubts(table)) == ({"id": ["A", "B"], "ph": ["6", "7"]}, set())


@pytest.mark.parametrize(
    ("row", "code"), [("S4,Elm, north,2021-05-06,6,5", "long-rows"), ("S4,2021-05-06,6,5", "short-rows")]
)
def test_ragged_rows_are_asked_about(read, row, code):
    table = read(HEADER + ROWS + row)
    (note,) = [note for note in table.notes if note.uncertain]
    assert (table.row_count, note.code) == (4, code)
    assert "row 5" in note.message


def test_a_transposed_table_is_turned_and_keeps_its_addresses(read, cells):
    table = read("Bog survey\n\n" + "".join(f"{name},{','.join(texts)}\n" for name, texts in CLEAN.items()))
    assert (cells(table), table.transposed, table.preamble) == (CLEAN, True, ("Bog survey",))
    assert table.column("ph").cell(2).address == "D6"


def test_a_transposed_table_of_numbers_may_have_a_unit_column(read, doubts):
    table = read("Variable,Unit,Site A,Site B\npH,,6.5,7\nDepth,cm,5,10\nNitrate,mg/L,1,2\n")
    assert (table.column("Depth").texts(), table.column("Depth").unit) == (["5", "10"], "cm")
    assert doubts(table) == {"transposed"}


@pytest.mark.parametrize(
    "text",
    [
        "site,a,b\nOak site,1,2\nElm site,3,4\nAsh site,5,6\n",
        "id,a,b\nOak,1,2\nElm,lots,few\nAsh,5,6\nYew,7,8\n",
        "name,pH,temp\nCore top,1,2\nPlot edge,3,4\nSite centre,5,6\n",
    ],
)
def test_an_upright_table_is_not_turned(read, text):
    assert not read(text).transposed


def test_orientation_can_be_given(read, cells):
    assert cells(read("a,1,2\nb,3,4\n", transposed=True)) == {"a": ["1", "2"], "b": ["3", "4"]}


@pytest.mark.parametrize(
    "text",
    [
        "Filter,Q1,Q2,Q3\nRH,47,54,63\nWD,298,212,325\nWS_ms,2.1,3.4,7\n"
        "PM10,54.5,49,22.1\nDust (g),0.2,0.4,0.1\n",
        "key,a1,b2,c3\nbody_part,UBERON:gut,UBERON:gut,UBERON:skin\nkept,True,True,False\n"
        "strain,LDLR 1,LDLR 2,LDLR 1\nrun id,SRR81,SRR82,SRR83\nfed_on,2020-01-03,2020-01-03,2020-01-04\n",
    ],
)
def test_a_transposed_table_with_unfamiliar_names_is_known_by_its_like_values(read, text):
    table = read(text)
    assert (table.transposed, table.row_count) == (True, 3)


LAB_REPORT = "lab,date,field,id,pH,OM\n" + "".join(
    f"Agro,2017-11-16,North,{n},6.{n},1.{n}\n" for n in range(1, 6)
)


def test_a_worksheet_below_the_samples_is_set_aside_with_a_question(read, doubts):
    table = read(
        LAB_REPORT + "\n,,,fall,,\n,Target,,2017,,measured\n1,101,4.7,,5.3,0.6\n2,102,5.2,,6.1,0.9\n"
    )
    assert (table.row_count, doubts(table)) == (5, {"second-table"})


def test_samples_after_a_gap_stay_though_their_readings_are_words(read):
    assert (
        read(
            LAB_REPORT + "\nAgro,2017-11-17,South,6,spilt,spilt\nAgro,2017-11-17,South,7,6.1,1.4\n"
        ).row_count
        == 7
    )


def test_numbered_names_across_the_top_need_less_likeness_below(read):
    text = "Label,M02,M05,M10\nTank,2,5,10\nTN_ugL,814,2368,1712\nTP_ugL,60,41,77\n"
    text += "Secchi,1.6,1.2,1.1\na440,3.9,1.4,2.7\n"
    assert read(text).column("Secchi").texts() == ["1.6", "1.2", "1.1"]
