"""Soil temperature: a target that is a folder of data files."""

import pytest

from harmonizer.targets.declaration import shipped


@pytest.fixture
def temperatures(harmonize):
    return lambda text: harmonize(text, target="soil-temperature")


def test_the_target_has_no_code():
    folder = shipped()["soil-temperature"]
    assert {path.suffix for path in folder.iterdir()} == {".yaml"}
    assert "code:" not in (folder / "target.yaml").read_text(encoding="utf-8")


def test_only_the_soil_s_temperatures_are_taken(temperatures):
    package = temperatures(
        "TIMESTAMP,Site,AirTemp_C,PTemp_C,Logger Temp (°C),VWC_10cm,Tsoil_10cm (°C),Temp_30cm (°C)\n"
        "2021-07-01 00:00,A,25,26,27,0.3,14.5,11\n"
    )
    assert package.readings == ["2021-07-01T00:00 A 0.1 C 14.5", "2021-07-01T00:00 A 0.3 C 11"]


@pytest.mark.parametrize(("unit", "text"), [("°F", "50"), ("deg F", "50"), ("K", "283.15"), ("C", "10")])
def test_a_stated_unit_is_converted(temperatures, unit, text):
    package = temperatures(f"Date,Site,Soil temperature 5 cm ({unit})\n2021-07-01,A,{text}\n")
    assert package.readings == ["2021-07-01T00:00 A 0.05 C 10"]
    assert "unit" not in package.blocking


def test_an_unstated_unit_is_asked_about(temperatures):
    package = temperatures("Date,Site,Soil temperature 5 cm\n2021-07-01,A,68\n")
    assert "unit" in package.blocking
    assert package.answer("unit", "°F").readings == ["2021-07-01T00:00 A 0.05 C 20"]


def test_the_temperature_of_a_stream_is_not_taken_in_silence(temperatures):
    package = temperatures("Date,Site,Temp (°C),Salinity,Water temperature (°C)\n2021-07-01,A,12,0.2,12\n")
    assert package.decision != "INCLUDE"


def test_nor_is_that_of_a_sonde_with_a_depth(temperatures):
    assert temperatures("Date,Site,Temp (°C),Depth (m),Turbidity\n2021-07-01,A,12,0.8,3\n").readings == []


def test_a_header_may_give_just_the_soil_and_a_unit(temperatures):
    package = temperatures("Date,Site,Sno_10cm_C,Soil_10cm_C\n2021-07-01,A,-3,0.5\n")
    assert package.readings == ["2021-07-01T00:00 A 0.1 C 0.5"]
