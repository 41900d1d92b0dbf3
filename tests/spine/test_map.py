"""What coordinates tell: places, zones, biomes and, on request, elevations."""

import pytest
from elevation_support import elevation_service

import harmonizer
from harmonizer.errors import HarmonizerError
from harmonizer.values.whereabouts import whereabouts

SITES = """sample,site,latitude,longitude,habitat
S1,Konza,39.1021,-96.5632,tallgrass prairie
S2,Konza,39.1021,-96.5632,tallgrass prairie
S3,Ames,42.0308,-93.6319,corn field
S4,Ames,42.0308,-93.6319,corn field
"""


@pytest.fixture
def run(tmp_path, settings):
    def run(text, **options):
        (tmp_path / "samples.csv").write_text(text)
        return harmonizer.run(tmp_path / "samples.csv", **{"interface": "soil", "agent": False} | options)

    return run


def offered(result, question):
    return [
        each["value"] for one in result.placeholders if one["id"] == question for each in one["candidates"]
    ]


def column(result, slot):
    return [row.get(slot) for row in result.rows()]


@pytest.mark.parametrize(
    ("point", "zone", "country", "regions"),
    [
        ((43.6, 1.44), "Europe/Paris", "France", ("Occitanie",)),
        ((51.8, -0.36), "Europe/London", "United Kingdom", ("England",)),
        ((52.52, 13.4), "Europe/Berlin", "Germany", ("Berlin", "Brandenburg")),
        ((1.35, 103.8), "Asia/Singapore", "Singapore", None),
        ((25, -90), "Etc/GMT+6", "Atlantic Ocean", ("Gulf of Mexico",)),
        ((56, 3), "Etc/GMT", "North Sea", ()),
    ],
)
def test_a_point_has_its_zone_country_and_region_or_sea(point, zone, country, regions):
    found = whereabouts(*point)
    assert (found.zone, found.country.name) == (zone, country) and regions in (None, found.regions)


def test_each_site_is_offered_its_own_place_and_terms_and_nothing_is_applied(run):
    result = run(SITES.replace("site", "station code"))
    assert column(result, "geo_loc_name") == column(result, "env_broad_scale") == [None] * 4
    for slot in ("geo_loc_name", "env_broad_scale"):
        result.answer(f"missing:{slot}", offered(result, f"missing:{slot}")[0])
    assert [each.partition(",")[0] for each in column(result, "geo_loc_name")[1:3]] == [
        "USA: Kansas",
        "USA: Iowa",
    ]
    biomes = [each.partition(" [")[0] for each in column(result, "env_broad_scale")[1:3]]
    assert biomes == ["grassland biome", "cropland biome"]


def test_one_term_is_never_confident_for_samples_that_differ(run):
    [question] = [each for each in run(SITES).placeholders if each["id"] == "missing:env_broad_scale"]
    assert [each["confidence"] for each in question["candidates"][1:]] == [None] * (
        len(question["candidates"]) - 1
    )


def test_the_climate_alone_suggests_a_biome(run):
    result = run("sample,latitude,longitude\nS1,23.1,12.2\nS2,23.1,12.3\n")
    assert "desert biome [ENVO:01000179]" in offered(result, "missing:env_broad_scale")[:2]


def test_coordinates_in_doubt_suggest_no_place(run):
    result = run("sample,latitude,longitude\nS1,30.1,-40.2\nS2,30.1,-40.2\n")
    assert offered(result, "missing:geo_loc_name") == []
    assert offered(
        run("sample,latitude,longitude\nS1,30.1,-40.2\n", interface="water"), "missing:geo_loc_name"
    )[0].startswith("Atlantic Ocean")


def test_local_times_are_offered_the_zone_of_the_coordinates(run):
    result = run(
        "sample,latitude,longitude,date,time\nS1,39.1,-96.5,2021-06-14,09:30\nS2,39.1,-96.5,2021-06-14,10:30\n"
    )
    [question] = [each for each in result.placeholders if each["proposed_slot"] == "collection_time"]
    result.answer(question["id"], question["candidates"][0]["value"])
    assert column(result, "collection_time") == ["14:30", "15:30"]


def test_elevations_are_asked_for_only_on_request_and_follow_their_coordinates(run, monkeypatch):
    with elevation_service() as service:
        monkeypatch.setenv("HARMONIZER_ELEVATION_URL", service.url)
        result = run(SITES + "S5,Lost,,,corn field\n")
        assert service.asked == []
        result.look_up_elevations()
    assert service.asked == [{"locations": "39.102100,-96.563200|42.030800,-93.631900"}]
    assert column(result, "elev") == [391, 391, 420, 420, None]
    result.apply({"op": "edit", "slot": "lat_lon", "row": 0, "value": "39.2 -96.6"})
    [stale] = [each for each in result.placeholders if "still right" in each["question"]]
    assert stale["blocking"] and "Konza" in stale["details"][0]
    result.answer(stale["id"])
    assert not [each for each in result.placeholders if "still right" in each["question"]]


def test_a_place_that_has_moved_is_looked_up_again(run, monkeypatch):
    with elevation_service() as service:
        monkeypatch.setenv("HARMONIZER_ELEVATION_URL", service.url)
        result = run("sample,pH\nS1,6\nS2,7\n")
        for place in ("39.1021 -96.5632", "42.0308 -93.6319"):
            result.apply({"op": "set", "slot": "lat_lon", "value": place})
            result.look_up_elevations()
    assert column(result, "elev") == [420, 420]
    assert not [each for each in result.placeholders if "still right" in each["question"]]


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ((429, "{}"), "Try again later"),
        ((200, "<html>"), "not an elevation"),
        ((200, '{"results": []}'), "not an elevation"),
    ],
)
def test_a_failing_elevation_service_is_named_and_writes_nothing(run, monkeypatch, fault, cause):
    with elevation_service(fault) as service:
        monkeypatch.setenv("HARMONIZER_ELEVATION_URL", service.url)
        result = run(SITES)
        with pytest.raises(HarmonizerError, match=cause):
            result.look_up_elevations()
    assert column(result, "elev") == [None] * 4
