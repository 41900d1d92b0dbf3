"""The jobs that `make_released.py` stores: their model-written inputs, and what a curator did to them."""

from dataclasses import dataclass, field

VWC = "volumetric_water_content_m3_m3"
SOIL = {"target": "soil-moisture"}
SOIL_IN_UTC = SOIL | {"timezone": "UTC"}


@dataclass
class Case:
    files: dict[str, str | bytes]
    request: dict = field(default_factory=dict)
    """Fields of `JobRequest`. `recipe` names an earlier case, and `schema` is LinkML text."""
    actions: list[tuple] = field(default_factory=list)
    """Each ("answer", start of an id, value), ("edit", row, slot, value), ("step", step) or ("undo",)."""
    answers: dict[str, str | None] = field(default_factory=dict)
    """The answers to record, by the start of an id. Other questions get `USUAL_ANSWERS`, or are confirmed."""
    export: bool = False
    keep_files: bool = True
    """False stores it as after a single download, which removes the job's other outputs."""


USUAL_ANSWERS = {
    "assumption:zone": "UTC+2",
    "assumption:file-zone": "UTC-3",
    "assumption:coordinates": "38.92, -106.95",
    "assumption:series": "no",
    "assumption:utm-zone": "12N",
    "missing:analysis_type": "metagenomics",
    "missing:collection_date": "2023-06-14",
    "missing:depth": "0 - 0.1",
    "missing:elev": "410",
    "missing:env_broad_scale": "temperate grassland biome [ENVO:01000193]",
    "missing:env_local_scale": "fen [ENVO:00000232]",
    "missing:env_medium": "soil [ENVO:00001998]",
    "missing:geo_loc_name": "USA: Minnesota, Cloquet",
    "missing:growth_facil": "field",
    "missing:lat_lon": "46.7 -92.5",
    "missing:samp_store_temp": "-80 Cel",
    "missing:store_cond": "frozen",
    "value:datetime_UTC": "2021-06-09T12:00:00Z",
    "value:depth_m": "0.45",
    f"value:{VWC}": "0.33",
}

BIRDS_SCHEMA = """\
id: https://example.org/birds
name: birds
prefixes: {linkml: "https://w3id.org/linkml/"}
imports: [linkml:types]
default_range: string
classes:
  Sighting:
    attributes:
      ring: {identifier: true}
      place: {}
      seen_on: {range: date}
      count: {range: integer, minimum_value: 0}
      habitat: {range: Habitat}
      observer: {required: true}
enums:
  Habitat:
    permissible_values: {marsh: {}, forest: {}, shore: {}}
"""
BIRDS = {"schema": BIRDS_SCHEMA}


def sightings(encoding, *places):
    rows = "".join(f"R{at},{place},{at},Ann\n" for at, place in enumerate(places, 1))
    return {"birds.csv": f"ring,place,count,observer\n{rows}".encode(encoding)}


def hourly(header, *rows):
    """A table whose `{}` is the time: an hour later in each row."""
    return "".join(
        f"{line}\n"
        for line in (header, *(row.format(f"2021-06-01 {at:02}:00") for at, row in enumerate(rows)))
    )


BARE = hourly("site,time,vwc1,vwc2", "N,{},20,30", "N,{},21,31", "N,{},22,32")
LABELLED = hourly("site,time,layer,VWC (%)", "N,{},top 0-10 cm,20", "N,{},top 0-10 cm,21")
POLISH = ("Łódź", "Białowieża", "Świnoujście")

CASES = {
    "sheet": Case(
        {
            "cores.csv": "Sample name,Date sampled,Latitude,Longitude,Depth,Kept,Drawer,Carbon\n"
            "FEN-1,03/06/2023,46.7012,-92.5231,0-10,frozen,A1,11\n"
            "FEN-2,04/06/2023,46.7020,-92.5244,10-20,in the freezer,A2,12\n"
            "FEN-3,05/06/2023,46.7031,-92.5250,20-30,on the porch,A3,13\n"
            "FEN-4,06/06/2023,46.7040,-92.5262,30-40,frozen,A4,14\n",
            "lab.csv": "Sample name,pH,Rack\nFEN-2,acid,r1\nFEN-1,5.4,r2\nFEN-3,5.9,r3\nFEN-4,sour,r4\n",
            "budget.csv": "Item,Cost\nTubes,12\nBags,7\n",
        },
        {
            "interface": "soil",
            "mappings": [("Kept", "store_cond")],
            "constants": [("analysis_type", "metagenomics")],
        },
        [
            ("answer", "value:store_cond:in the freezer", "frozen"),
            ("step", {"op": "drop", "column": "Drawer"}),
            ("edit", 1, "ph", "4.8"),
            ("edit", 2, "ph", None),
            ("edit", 0, "ph", "9.9"),
            ("undo",),
            ("step", {"op": "set", "slot": "elev", "value": "410", "where": [["Rack", "r2"]]}),
        ],
        {
            "value:ph": "4.1",
            "value:store_cond": "fresh",
            "setting:collection_date": "dmy",
            "setting:depth": "cm",
            "setting:tot_carb": "g/kg",
        },
        export=True,
    ),
    "custom": Case(
        {
            "birds.csv": "Spring count\nring,seen on,count,habitat,weather\nR1,2023-04-14,3,marsh,dry\n"
            "R2,2023-04-15,a few,reeds,wet\nR3,2023-04-16,-2,woods,dry\nR4,2023-04-17,8,shore,dry\n",
            "budget.csv": "Item,Cost\nRings,12\nNets,7\n",
        },
        BIRDS,
        [
            ("step", {"op": "read", "file": "birds.csv", "header_row": 2}),
            ("answer", "unused:", None),
            ("answer", "value:habitat:reeds", "marsh"),
            ("edit", 1, "count", "4"),
            ("edit", 3, "habitat", None),
            ("answer", "value:habitat:woods", "shore"),
            ("undo",),
        ],
        {"missing:observer": "A. Reed", "value:habitat": "forest", "value:count": "2"},
        export=True,
    ),
    "western": Case(sightings("cp1252", "Montréal", "Tübingen", "Besançon"), BIRDS),
    "polish": Case(sightings("cp1250", *POLISH), BIRDS, [("edit", 0, "count", "7")], export=True),
    "polish-confirmed": Case(
        sightings("cp1250", *POLISH), BIRDS, [("answer", "note:encoding", None)], keep_files=False
    ),
    # Harmonizer 0.1.0 read this as Windows-1252 without asking. chardet 7.7 says Windows-1254.
    "turkish": Case(
        sightings("cp1254", "Iğdır ovası", "Kızılırmak deltası", "Eğirdir gölü kıyısı"),
        BIRDS,
        [("edit", 0, "count", "7")],
        export=True,
    ),
    "russian": Case(sightings("koi8_r", "Озеро Байкал", "Южный берег"), BIRDS),
    "spanish": Case(sightings("cp1252", "Doñana 4 m²", "Cañada"), BIRDS, [("edit", 0, "count", "7")]),
    "mac": Case(sightings("mac_roman", "Montréal", "Tübingen"), BIRDS),
    "dos-confirmed": Case(
        sightings("cp850", "Málaga", "Tübingen", "Logroño"),
        BIRDS,
        [("answer", "note:encoding", None), ("edit", 0, "count", "7")],
        keep_files=False,
    ),
    "mixed": Case(
        {"birds.csv": sightings("utf-8", "Besançon")["birds.csv"] + b"R2,Montr\xe9al,2,Ann\n"}, BIRDS
    ),
    "soil-open": Case(
        {"plot7.csv": BARE},
        SOIL,
        answers={
            "assumption:depth:": "10, 30 cm",
            "assumption:unit": "0.004 * x + 0.1",
            "assumption:site": "file name",
        },
    ),
    "soil-answered": Case(
        {
            "plot7.csv": "Area,Plot,date,vwc1,vwc2,Port 3\nN,1,01/06/2021,20,30,25\n"
            "N,1,02/06/2021,21,31,26\nS,2,03/06/2021,22,32,27\n"
        },
        SOIL,
        [
            ("answer", "assumption:zone", "UTC-7"),
            ("answer", "assumption:date-order", "mdy"),
            ("answer", "assumption:site", "Area + Plot"),
            ("answer", "assumption:columns", "Port 3=volumetric"),
            ("answer", "assumption:unit:plot7.csv:vwc1", "%"),
            ("answer", "assumption:depth:", "10, 30, 60 cm"),
            ("answer", "assumption:coordinates:N_1", "38.9, -106.9"),
            ("answer", "assumption:decision", "INCLUDE"),
            ("answer", "assumption:series", "yes"),
            ("answer", "assumption:zone", "Europe/Berlin"),
            ("undo",),
            ("edit", 0, VWC, "0.25"),
            ("edit", 1, "depth_m", None),
        ],
        {
            "assumption:date-order": "dmy",
            "assumption:site": "Area",
            "assumption:columns": "Port 3=gravimetric",
            "assumption:unit:plot7.csv:vwc1": "0.02 * x - 0.1",
            "assumption:depth:": "25 cm",
            "assumption:decision": "EXCLUDE",
        },
        export=True,
    ),
    "soil-unreadable": Case(
        {
            "pits.csv": "site,time,depth (cm),VWC (%)\n"
            + "".join(f"N,2021-06-{day} 08:00,10,{day}\n" for day in range(13, 29))
            + "N,2021-06-31 08:00,10,21\nN,2021-02-30 08:00,10,22\nS,2021-06-02 08:00,topsoil,23\n"
            "S,2021-06-03 08:00,deep,24\nS,2021-06-04 08:00,10,wet\nS,2021-06-05 08:00,10,2O\n"
            "S,2021-06-06 08:00,10,250\n"
        },
        SOIL_IN_UTC,
        [
            ("answer", "value:datetime_UTC:2021-06-31", "2021-06-30T08:00:00Z"),
            ("answer", "value:depth_m:topsoil", "0.05"),
            ("answer", f"value:{VWC}:2O", "0.2"),
            ("answer", f"value:{VWC}:wet", "0.5"),
            ("undo",),
            ("edit", 2, VWC, None),
            ("edit", 3, VWC, "0.41"),
        ],
        export=True,
    ),
    "soil-edit-then-zone": Case(
        {"plot7.csv": hourly("site,time,VWC_5cm (%)", "N,{},20", "N,{},21", "N,{},22")},
        SOIL,
        [("edit", 1, VWC, "0.4"), ("answer", "assumption:zone", "UTC+1"), ("edit", 2, VWC, "0.45")],
        {"assumption:zone": "America/Denver"},
    ),
    "soil-controls": Case(
        {
            "plots.csv": hourly(
                "plot,treatment,time,depth,moisture (%),dry mass",
                *("a,Control,{},10,30,9", "b,Warmed,{},10,20,9", "c,Control,{},20,25,9"),
            ),
            "locations.csv": "plot,Easting,Northing\na,440120,4430250\nb,440410,4430620\nc,440500,4430700\n",
        },
        SOIL_IN_UTC | {"context": "Leave out plot c."},
        [
            ("answer", "assumption:treatment", "Control; Warmed"),
            ("answer", "assumption:variable", "volumetric"),
            ("answer", "assumption:utm-zone", "13N"),
            ("answer", "assumption:depth-unit", "mm"),
        ],
        {
            "assumption:treatment": "Warmed",
            "assumption:variable": "gravimetric",
            "assumption:depth-unit": "cm",
            "assumption:filter": "plot=a",
        },
    ),
    "soil-downloads": Case(
        {
            "a.csv": hourly("site,time_utc,VWC_5cm (%)", "N,{},20", "N,{},21"),
            "b.csv": hourly("site,time_utc,VWC_5cm (%)", "N,{},20", "N,{},21", "N,{},22"),
            "c.csv": "S,2021-06-02 00:00,30\nS,2021-06-02 01:00,31\n",
            "d.csv": hourly("site,time_utc,VWC_5cm (%)", "W,{},40"),
        },
        SOIL | {"timezone": "America/Denver"},
        [("answer", "assumption:repeats", "drop"), ("answer", "assumption:role:d.csv", "documentation")],
        {"assumption:repeats": "keep", "assumption:role:d.csv": "payload", "assumption:header": "none"},
    ),
    "soil-survey": Case(
        {
            "survey_20210601.csv": "point,depth (cm),VWC (%)\na,5-Oct,20\nb,0-5,30\n",
            "summer.csv": "point,date,VWC_5cm (%)\nc,Jun 14,20\nc,Jun 15,21\n",
        },
        SOIL_IN_UTC,
        [
            ("answer", "assumption:role:survey", "payload"),
            ("answer", "assumption:time:survey", "2021-06-02"),
            ("answer", "assumption:year", "2021"),
        ],
        {"assumption:time:survey": "2021-07-03", "assumption:year": "2020", "assumption:depth-dates": "no"},
    ),
    "soil-sensors": Case(
        {
            "readings.csv": hourly("probe,time,VWC (%)", "p1,{},20", "p2,{},30", "p1,{},21"),
            "sensors.csv": "sensor,site,depth (cm),latitude,longitude\n"
            "p1,N,10,38.9,-106.9\np2,N,30,38.9,-106.9\n",
        },
        SOIL_IN_UTC,
        answers={"assumption:join": "no"},
    ),
    "soil-impossible": Case(
        {
            "plot7.csv": hourly(
                "site,time,VWC_5cm (m3/m3)", *["N,{},0.2"] * 8, *(f"N,{{}},-0.0{at}" for at in range(1, 6))
            )
        },
        SOIL_IN_UTC,
    ),
    "soil-excluded": Case(
        {"plot7.csv": BARE},
        SOIL_IN_UTC,
        [("answer", "assumption:decision", "EXCLUDE")],
        {"assumption:decision": "INCLUDE"},
    ),
    "soil-labelled": Case(
        {"plot7.csv": LABELLED}, SOIL, [("answer", "assumption:site", "Fen")], {"assumption:site": "Bog"}
    ),
    "soil-replayed": Case(
        {
            "plot7.csv": hourly(
                "site,time,layer,VWC (%),VWC_50cm", "N,{},top 0-10 cm,24,40", "N,{},sub 10-30 cm,25,41"
            )
        },
        SOIL | {"recipe": "soil-labelled"},
        [("answer", "assumption:zone", "UTC-6"), ("edit", 0, VWC, "0.3")],
        {"assumption:site": "Bog"},
        export=True,
    ),
    "soil-own-steps": Case(
        {"plot7.csv": hourly("site,time,flag,VWC_5cm (%)", "N-1,{},ok,20", "N-1,{},bad,21", "S-2,{},ok,22")},
        SOIL_IN_UTC,
        [
            ("step", {"op": "filter", "table": "plot7.csv", "column": "flag", "values": ["ok"]}),
            ("step", {"op": "omit", "subject": "step:plot7.csv:filter flag"}),
            ("step", {"op": "constant", "table": "plot7.csv", "into": "[depth]", "value": "0.5"}),
            (
                "step",
                {
                    "op": "capture",
                    "table": "plot7.csv",
                    "into": "[site]",
                    "column": "site",
                    "pattern": "(.)-",
                },
            ),
        ],
    ),
}
