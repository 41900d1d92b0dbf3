"""ENA's two formats: the Webin Portal's sheet for each checklist, and XML for all."""

from collections.abc import Callable, Mapping
from functools import partial
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from harmonizer.report.context import ExportContext
from harmonizer.report.exports import Family, text_writer
from harmonizer.targets.ena.records import FIRST, Record, records_of
from harmonizer.targets.insdc.definitions import names
from harmonizer.targets.insdc.spelling import as_tsv


def _sheets(context: ExportContext) -> Mapping[str, Callable[[], str]]:
    by_checklist: dict[str, list[Record]] = {}
    for each in records_of(context.state):
        by_checklist.setdefault(each.checklist.name, []).append(each)
    return {name: partial(_sheet, records) for name, records in by_checklist.items()}


def _sheet(records: list[Record]) -> str:
    checklist, units = records[0].checklist, dict.fromkeys(records[0].checklist.mandatory, "")
    for name, (_, unit) in (item for each in records for item in each.cells.items()):
        units[name] = units.get(name) or unit
    rows = ([*each.first, *(each.cells.get(name, ("",))[0] for name in units)] for each in records)
    title = ["Checklist", checklist.name, names()["checklists"].get(checklist.name, "")]
    return as_tsv([title, [*FIRST, *units], ["#units", *[""] * (len(FIRST) - 1), *units.values()], *rows])


def _xml(context: ExportContext) -> str:
    root = Element("SAMPLE_SET")
    for record in records_of(context.state):
        taxon, organism, alias, title, description = record.first
        sample = SubElement(root, "SAMPLE", alias=alias)
        _texts(sample, TITLE=title)
        _texts(SubElement(sample, "SAMPLE_NAME"), TAXON_ID=taxon, SCIENTIFIC_NAME=organism)
        _texts(sample, DESCRIPTION=description)
        attributes = SubElement(sample, "SAMPLE_ATTRIBUTES")
        for name, (text, unit) in {"ENA-CHECKLIST": (record.checklist.name, ""), **record.cells}.items():
            _texts(SubElement(attributes, "SAMPLE_ATTRIBUTE"), TAG=name, VALUE=text, UNITS=unit)
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, "unicode")}\n'


def _texts(parent: Element, **texts: str) -> None:
    for tag, text in texts.items():
        if text:
            SubElement(parent, tag).text = text


WEBIN = Family(_sheets)
XML = text_writer(_xml)
