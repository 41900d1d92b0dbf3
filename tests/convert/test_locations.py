import pytest

from harmonizer.errors import Rejected


def columns(*points):
    return {"lat": [str(point[0]) for point in points], "lon": [str(point[1]) for point in points]}


def test_coordinates_from_their_parts(mapped):
    assert mapped("lat_lon", {"X": ["-80.123456789"], "Y": ["37,5"]}).values == ["37.5 -80.12345679"]
    assert mapped("lat_lon", {"Lat (S)": ["33.1"], "Lon (°W)": ["70.5"]}).values == ["-33.1 -70.5"]
    parts = {"lat_deg": "33", "lat_min": "30", "NS": "S", "lon_deg": "70", "lon_min": "15", "EW": "W"}
    assert mapped("lat_lon", {name: [text] for name, text in parts.items()}).values == ["-33.5 -70.25"]


def test_a_latitude_alone_is_rejected(mapped):
    with pytest.raises(Rejected, match=r"latitude \+ longitude"):
        mapped("lat_lon", {"Latitude": ["37.2"]})


def test_utm_needs_its_zone(mapped):
    grid = {"Easting": ["500000"], "Northing": ["0"]}
    assert mapped("lat_lon", grid).problems[0].setting == "utm_zone"
    assert mapped("lat_lon", grid, "Positions are in UTM zone 31N.").values == ["0 3"]
    assert mapped("lat_lon", grid | {"Zone": ["32N"]}).values == ["0 9"]


def test_strays_are_withheld_with_the_likely_position(mapped):
    crowd = [(51.1, -114.1), (51.2, -114.2), (51.3, -114.3), (51.4, -114.2)]
    result = mapped(
        "lat_lon", columns(*crowd, (51.2, 114.1), (-114.3, 51.1), (51.2, -1142), (0, 0), (51.2, ""))
    )
    assert None not in result.values[:4]
    assert result.outcomes[4:] == [
        "misplaced-coordinates",
        "impossible-coordinates",
        "impossible-coordinates",
        "implausible",
        "incomplete-coordinates",
    ]
    assert [result.candidates(row) for row in (4, 5, 6)] == [
        ["51.2 -114.1"],
        ["51.1 -114.3"],
        ["51.2 -114.2"],
    ]


def test_studies_across_continents_or_the_equator_are_left_alone(mapped):
    for points in ([(45, -93), (-33, 151), (60, 10), (44, 87)], [(0.2, 36), (0.3, 36), (-0.2, 36)]):
        assert mapped("lat_lon", columns(*points)).problems == [None] * len(points)


def test_swapped_columns_are_one_question(mapped):
    swapped = columns((-111.5, 40.1), (-111.6, 40.2), (-80, 40))
    assert {problem.setting for problem in mapped("lat_lon", swapped).problems} == {"axis_order"}
    assert mapped("lat_lon", swapped, axis_order="swapped").values[2] == "40 -80"
    assert mapped("lat_lon", columns((-76.5, 40.1)), "Soils in Ohio.").problems[0].setting == "axis_order"


def test_a_column_without_signs_is_checked_against_the_country(mapped):
    unsigned, context = columns((33.4, 70.6)), "Vineyards in Chile."
    assert mapped("lat_lon", unsigned, context).candidates() == ["SW", "NE"]
    assert mapped("lat_lon", unsigned, context, hemispheres="SW").values == ["-33.4 -70.6"]
    assert mapped("lat_lon", unsigned, beside={"country": ["Pakistan"]}, context=context).values == [
        "33.4 70.6"
    ]
    minutes = mapped("lat_lon", columns(("33 30.0", "070 15.0")), context)
    assert minutes.values == ["-33.5 -70.25"]
    assert "Chile" in minutes.step.assumption


def test_place_names_are_put_in_order(mapped):
    texts = ["USA:Maryland,Bethesda", "Bethesda, Maryland, United States", "USA:MD:Bethesda", "Bethesda_MD"]
    assert set(mapped("geo_loc_name", {"place": texts}).values) == {"USA: Maryland, Bethesda"}
    parts = {"Site": ["Sevilleta", "Tapajós"], "Country": ["US", "Brasil"], "State": ["NM", "Pará"]}
    assert mapped("geo_loc_name", parts).values == ["USA: New Mexico, Sevilleta", "Brazil: Pará, Tapajós"]


def test_no_part_of_a_place_is_invented(mapped):
    result = mapped("geo_loc_name", {"place": ["USA: Ohio", "China: Wuhan", "Heron Lake", "COL"]})
    assert result.values == [None] * 4
    assert [problem.setting for problem in result.problems] == ["", "region", "country", "country"]


def test_guesses_about_a_place_are_stated(mapped):
    result = mapped("geo_loc_name", {"Site": ["Heron Lake"]}, "Lakes of northern Wisconsin.")
    assert result.values == ["USA: Wisconsin, Heron Lake"]
    assert "Wisconsin" in result.step.assumption
    assert "Nebraska" in mapped("geo_loc_name", {"Site": ["Pond NE"]}).step.assumption
