"""Common values in Spanish, Portuguese, French and German."""

import pytest

from harmonizer.values import is_missing, looks_like_date


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("15 de marzo de 2021", "2021-03-15"),
        ("3 de setiembre del 2019", "2019-09-03"),
        ("03/set/2019", "2019-09-03"),
        ("1º de outubro de 2020", "2020-10-01"),
        ("12-out-20", "2020-10-12"),
        ("1er févr. 2021", "2021-02-01"),
        ("14 aout 2021", "2021-08-14"),
        ("décembre 2018", "2018-12"),
        ("3. März 2021", "2021-03-03"),
        ("12.IV.2019", "2019-04-12"),
    ],
)
def test_dates(mapped, text, day):
    assert looks_like_date(text)
    assert mapped("collection_date", {"d": [text]}).values == [day]


def test_labels_are_not_dates(mapped):
    labels = ["Set-12", "out 2019", "IV-2019", "12-V-1"]
    assert not any(map(looks_like_date, labels))
    assert mapped("collection_date", {"d": labels}).values == [None] * 4


@pytest.mark.parametrize("header", ["Fecha (dd/mm/aaaa)", "Date (JJ/MM/AAAA)", "Datum (TT.MM.JJJJ)"])
def test_a_header_states_the_order(mapped, header):
    assert mapped("collection_date", {header: ["03/04/2021"]}).values == ["2021-04-03"]


def test_times(mapped):
    texts = ["14h30", "14:30 Uhr", "2:30 p. m.", "14:30 hs", "3 mai 2021 à 14h30"]
    assert mapped("collection_time", {"t": texts}).values == ["14:30"] * 5


def test_missing_values(mapped):
    texts = ["s/d", "s.d.", "n.d.", "k.A.", "sin dato", "Sem dados", "não se aplica", "non mesuré", "n.b."]
    assert set(mapped("ph", {"pH": texts}).outcomes) == {"missing-value"}
    assert set(mapped("cur_vegetation", {"v": texts}).outcomes) == {"missing-value"}
    assert not any(map(is_missing, ["SD", "KA", "NB", "si", "sin nombre"]))


def test_yes_and_no(mapped, target):
    interface, slot = next(
        (interface.name, slot.name)
        for interface in target.schema.interfaces.values()
        for slot in interface.slots.values()
        if set(slot.enum) == {"yes", "no"}
    )
    texts = ["Sí", "sim", "oui", "Ja", "não", "non", "NEIN"]
    assert mapped(slot, {"x": texts}, interface=interface).values == ["yes"] * 4 + ["no"] * 3


@pytest.mark.parametrize(
    ("columns", "place"),
    [
        ({"p": "Alemania: Baviera, Múnich"}, "Germany: Baviera, Múnich"),
        ({"p": "Davis, Californie, États-Unis"}, "USA: California, Davis"),
        ({"p": "Ostsee: Kieler Bucht, Boknis Eck"}, "Baltic Sea: Kieler Bucht, Boknis Eck"),
        ({"country": "EE. UU.", "state": "Nueva York", "site": "Ithaca"}, "USA: New York, Ithaca"),
        ({"a": "Frankreich", "b": "Bretagne, Roscoff"}, "France: Bretagne, Roscoff"),
        ({"p": "Sierra Nevada, Monachil, Granada"}, None),
    ],
)
def test_places(mapped, columns, place):
    assert mapped("geo_loc_name", {name: [text] for name, text in columns.items()}).values == [place]
