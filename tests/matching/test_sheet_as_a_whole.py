"""Headers that mean what the rest of their sheet makes of them: its language, and their neighbours."""

import pytest
from nmdc_support import csv_text, written

from harmonizer.prepass.headers.lexicon import listed
from harmonizer.prepass.matching.profile import Profile
from harmonizer.prepass.matching.scoring import Scorer
from harmonizer.prepass.matching.vocabulary import vocabulary_of
from harmonizer.tables import Column

NAMES, DAYS, NUMBERS = "a1|a2|a3", "2021-04-14|2021-04-15|2021-04-16", "7.1|6.4|5.2"


def slots(propose, interface, headers, context=""):
    """Match a name, a date and columns of numbers, and return the slots of the numbers."""
    name, date, *rest = headers
    found = propose({name: NAMES, date: DAYS} | dict.fromkeys(rest, NUMBERS), interface, context)
    assert (found.slot_of(name), found.slot_of(date)) == ("samp_name", "collection_date")
    return [found.slot_of(header) for header in rest]


@pytest.mark.parametrize(
    ("interface", "name", "date", "expected"),
    [
        (
            "water",
            "Muestra",
            "Fecha de muestreo",
            {
                "OD (mg/L)": "diss_oxygen",
                "CE (mS/cm)": "conduc",
                "SST": "suspend_part_matter",
                "PT (mg/L)": "tot_phosp",
                "Sulfuros (mg/L)": "sulfide",
                "Temperatura del agua": "temp",
                "Profundidad (m)": "depth",
                "Carbono orgánico disuelto": "diss_org_carb",
                "Dureza total": None,
                "Temperatura del aire": None,
            },
        ),
        (
            "soil",
            "Amostra",
            "Data da coleta",
            {
                "MO (%)": "org_matter",
                "Umidade (%)": "water_content",
                "pH em água": "ph",
                "CTC": None,
                "Nitrogênio total (%)": "tot_nitro_content",
                "Fósforo disponível": None,
                "Altitude (m)": "elev",
            },
        ),
        (
            "water",
            "Échantillon",
            "Date de prélèvement",
            {
                "MES (mg/L)": "suspend_part_matter",
                "COD (mg/L)": "diss_org_carb",
                "Oxygène dissous": "diss_oxygen",
                "Chlorures": "chloride",
                "Température de l'eau": "temp",
                "Azote total": "tot_nitro",
            },
        ),
        (
            "water",
            "Probe",
            "Probenahmedatum",
            {
                "LF (µS/cm)": "conduc",
                "WT (°C)": "temp",
                "LT (°C)": None,
                "Entnahmetiefe (m)": "depth",
                "Gesamtphosphor": "tot_phosp",
                "Sauerstoffgehalt": "diss_oxygen",
                "Sichttiefe (m)": None,
                "pH-Wert": "ph",
            },
        ),
        ("water", "Sample", "Date", {"SST": "temp", "MES": None, "PT": None, "LF": None}),
        (
            "water",
            "Sample",
            "Date",
            {
                "CTDTMP": "temp",
                "CTDSAL": "salinity",
                "CTDOXY": "diss_oxygen",
                "NTRA": "nitrate",
                "SLCA": "silicate",
                "AMON": "ammonium",
                "PHSPHT": "phosphate",
                "TCARBN": "diss_inorg_carb",
                "ALKY": "alkalinity",
                "p00665": "tot_phosp",
                "p00940": "chloride",
                "CTDSAL_FLAG_W": None,
                "DEPH": "depth",
            },
        ),
    ],
)
def test_headers_are_read_in_the_language_of_their_sheet(propose, interface, name, date, expected):
    assert dict(zip(expected, slots(propose, interface, [name, date, *expected]), strict=True)) == expected


@pytest.mark.parametrize(
    ("headers", "expected"),
    [
        (["P (ppm)", "Lime index"], [None, None]),
        (["Total P (ppm)", "Lime index"], ["tot_phosp", None]),
        (["C (%)", "Soil N (%)", "SLA"], [None, "tot_nitro_content", None]),
        (["C (%)"], ["tot_carb"]),
        (["Surface water pH"], [None]),
    ],
)
def test_neighbours_qualify_a_header(propose, headers, expected):
    assert slots(propose, "soil", ["Sample", "Date", *headers]) == expected


def test_a_common_garden_s_many_coordinates_are_asked_about(propose):
    columns = {
        "Latitude": "|".join(f"4{n}.5" for n in range(8)),
        "Longitude": "|".join(f"-11{n}.5" for n in range(8)),
    }
    assert "lat_lon" in propose(columns, "plant-associated", "Leaves of wild shrubs.").mapped
    found = propose(columns, "plant-associated", "Leaves of shrubs in a common garden.")
    assert not found.mapped and found.questions["Latitude"][0] == "lat_lon"


def test_twins_are_rivals(propose):
    found = propose({"Salinity_sup": NUMBERS, "Salinity_int": "8.1|8.3|9.4"}, "water")
    assert not found.mapped and found.questions["Salinity_sup"][0] == "salinity"
    assert propose({"Salinity_sup": NUMBERS, "Salinity_sd": "0.1|0.3|0.4"}, "water").mapped


def test_a_count_of_readings_is_no_rival_of_their_mean(propose):
    found = propose({"NO3_mean": NUMBERS, "NO3_n": "3|4|12"}, "water")
    assert (found.mapped, found.questions) == ({"nitrate": ("NO3_mean",)}, {})


def test_every_vocabulary_entry_can_be_scored_in_every_interface(target):
    vocabulary, checked = vocabulary_of(target), 0
    cells = (["Environmental", "x y"], ["1.5", "2"])
    for interface in target.schema.interfaces.values():
        scorer = Scorer(target, interface)
        for (slot, _), entry in vocabulary.entries.items():
            phrases = [
                phrase for level in ("is", "likely", "maybe") for phrase in listed(entry.get(level))[:1]
            ]
            for header in [slot, *phrases[:1]] if slot in interface.slots else ():
                for texts in cells:
                    profile = Profile(Column.from_texts(header, texts), 1, vocabulary.lexicon.read(header))
                    checked += slot in {match.slot for match in scorer.matches(profile)}
    assert checked > 3000


@pytest.mark.parametrize(
    "columns",
    [
        {"Latitude": "4530.3N", "Longitude": "12230.6W"},
        {"Latitude": "453018N", "Longitude": "1223036W"},
        {"Latitude": "4530.3", "Longitude": "-12230.6"},
        {"Latitude": "453018", "Longitude": "-1223036"},
        {"GPS": "4530.3N 12230.6W"},
        {"Coordinates": "+45.505-122.51/"},
        {"Coordinates": "+453018-1223036/"},
        {"Latitud": "45°30'18\" N", "Longitud": "122°30'36\" O"},
        {"Latitude": "45,505 Nord", "Longitude": "122,51 Ouest"},
        {"Lat deg": "45", "Lat min": "30.3", "Lon deg": "-122", "Lon min": "30.6"},
        {
            "Lat_d": "45",
            "Lat_m": "30",
            "Lat_s": "18",
            "N/S": "N",
            "Lon_d": "122",
            "Lon_m": "30",
            "Lon_s": "36",
            "E/W": "W",
        },
        {
            "Latitud grados": "45",
            "Latitud minutos": "30.3",
            "Longitud grados": "-122",
            "Longitud minutos": "30.6",
        },
    ],
    ids=lambda columns: " ".join(columns.values()),
)
def test_coordinates_in_any_form(make_job, columns):
    job = make_job(
        csv_text({"samp_name": ["a"]} | {name: [text] for name, text in columns.items()}), interface="soil"
    )
    assert written(job, "lat_lon") == ["45.505 -122.51"]


def test_a_grid_reference_in_one_cell(make_job):
    (point,) = written(make_job('samp_name,GPS\na,"54H 0370111, 6177450"\n', interface="soil"), "lat_lon")
    assert [round(float(each), 2) for each in point.split()] == [-34.54, 139.58]


def test_the_letter_o_is_asked_about_where_the_language_is_unknown(make_job):
    job = make_job("samp_name,Lat,Lon\na,48.1 N,11.5 O\n", interface="soil")
    assert written(job, "lat_lon") == [None]
    assert "setting:lat_lon:hemispheres" in job.review().questions


@pytest.mark.parametrize(
    ("interface", "context", "headers", "expected"),
    [
        ("water", "", ["Temperature", "Precipitation (mm)", "Wind (m/s)"], None),
        ("water", "", ["Temperature", "pH", "DO (mg/L)", "Wind (m/s)"], "temp"),
        ("water", "", ["Water temp (°C)", "Precipitation (mm)", "Wind (m/s)"], "temp"),
        ("water", "", ["DEPTH", "EXPOCODE"], None),
        ("water", "", ["Sample depth (m)", "EXPOCODE"], "depth"),
        ("air", "", ["Altitude (m a.s.l.)"], "elev"),
        ("air", "", ["Altitude (m)"], "alt"),
        ("wastewater-sludge", "Activated sludge.", ["Effluent pH"], None),
        ("wastewater-sludge", "Treated effluent.", ["Influent pH"], None),
        ("wastewater-sludge", "Treated effluent.", ["Effluent pH"], "ph"),
        ("host-associated", "", ["colony_diam_cm"], None),
        ("host-associated", "", ["Colony size"], None),
    ],
)
def test_a_measurement_of_something_else_is_not_the_sample_s(propose, interface, context, headers, expected):
    columns = {"Sample": NAMES} | dict.fromkeys(headers, "7|6|5")
    assert propose(columns, interface, context).slot_of(headers[0]) == expected


def test_numbered_colonies_are_subjects(propose):
    assert (
        propose({"Sample": NAMES, "Colony": "7|6|7"}, "host-associated").slot_of("Colony")
        == "host_subject_id"
    )


def test_a_freezer_s_degrees_settle_a_vague_header(propose):
    assert propose({"Sample": NAMES, "Storage": "-80 C|-80 C|-80 C"}).slot_of("Storage") == "samp_store_temp"
