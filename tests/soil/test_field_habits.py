"""Loggers and stations of other makers and countries."""

import pytest
from series_support import daily


@pytest.mark.parametrize(
    ("header", "good", "bad"),
    [
        ("Qualité", "bon", "mauvais"),
        ("Calidad", "bueno", "malo"),
        ("Validité", "valide", "douteux"),
        ("Gültig", "ja", "nein"),
    ],
)
def test_flags_in_other_languages_withhold(harmonize, header, good, bad):
    package = harmonize(daily(f"VWC_10cm (m3/m3),{header}", f"0.2,{good}", f"0.9,{bad}"))
    assert ({each.split()[-1] for each in package.readings}, "flag" in package.blocking) == ({"0.2"}, False)


def test_a_flag_after_another_measurement_is_not_about_the_readings(harmonize):
    package = harmonize(daily("Air temp,qc,VWC_10cm (m3/m3),qc", "20,bad,0.2,good"))
    assert len(package.readings) == 12


def test_a_sensor_above_the_ground_is_left_out_or_asked_about(harmonize):
    both = harmonize(daily("Soil temp +5 cm (°C),Soil temp -5 cm (°C)", "27,18"), target="soil-temperature")
    assert {each.split(maxsplit=2)[2] for each in both.readings} == {"0.05 C 18"}
    assert "variable" in harmonize(daily("Soil temp +5 cm (°C)", "27"), target="soil-temperature").blocking


def test_a_logger_named_for_the_air_is_not_in_the_soil(harmonize):
    files = {"Oak_air_1m.csv": daily("Temp (°C)", "27"), "Oak_soil_10cm.csv": daily("Temp (°C)", "18")}
    assert {each.split()[-1] for each in harmonize(files, target="soil-temperature").readings} == {"18"}


def test_an_ibutton_is_known_by_its_unit(harmonize):
    package = harmonize({"Plot3_5cm.csv": daily("Unit,Value", "F,59")}, target="soil-temperature")
    assert (package.readings[0].split()[2:], "variable" in package.blocking) == (["0.05", "C", "15"], True)


def test_a_watermark_gives_tension_in_centibars(harmonize):
    assert harmonize(daily("WM 12in (cb)", "45")).readings[0].split()[2:] == ["0.3048", "kPa", "-45"]


def test_a_reading_in_a_mistyped_year_is_doubted(harmonize):
    package = harmonize(daily("VWC_10cm (m3/m3)", "0.2").replace("2022-06-05", "2002-06-05"))
    doubt = package.question("doubt:")
    assert package.answer("doubt:", doubt.candidates[0].value).readings.count(
        "2022-06-05T10:00 plot7 0.1 vwc 0.2"
    )


@pytest.mark.parametrize(
    ("header", "cells", "instant"),
    [
        ("Year,Day,HrMin_MST", "2022,182,100", "2022-07-01T08:00"),
        ("Datum,Zeit (MEZ)", "21.07.2022,09:00", "2022-07-21T08:00"),
        ("Date heure (TU)", "21/07/2022 09:00", "2022-07-21T09:00"),
        ("Fecha,Hora (GMT-5)", "21/07/2022,02:00 p. m.", "2022-07-21T19:00"),
    ],
)
def test_the_clock_and_its_zone_are_read_from_the_header(harmonize, header, cells, instant):
    package = harmonize(f"{header},VWC_10cm (m3/m3)\n{cells},0.2\n", timezone=None)
    assert (package.readings[0][:16], package.blocking & {"zone", "time"}) == (instant, set())
