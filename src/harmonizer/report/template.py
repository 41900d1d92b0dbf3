"""A blank workbook for an interface."""

from io import BytesIO

from harmonizer.questions.guidance import choices_for, hint_for, units_of
from harmonizer.recipe.target import Target
from harmonizer.report.entry_cells import EntryCells
from harmonizer.schema import Interface
from harmonizer.wording import unit_in_words

GUIDED_ROWS = 5000


def template(target: Target, interface: Interface) -> bytes:
    """A column for each slot, the required ones first."""
    import xlsxwriter

    slots = sorted(interface.slots.values(), key=lambda slot: (not slot.identifier, not slot.required))
    with xlsxwriter.Workbook(stream := BytesIO(), {"in_memory": True}) as book:
        sheet, cells = book.add_worksheet((interface.sheet_name or interface.title)[:31]), EntryCells(book)
        sheet.freeze_panes(1, 1)
        text = book.add_format({"num_format": "@"})
        for at, slot in enumerate(slots):
            units = units_of(target, interface, slot)
            marks = f" ({unit_in_words(units[0])})" if len(units) == 1 and units[0] != "1" else ""
            marks = marks * ("meters" not in slot.label) + " *" * slot.required
            # The marks are only shown: the archive's import needs the cell to hold the title alone.
            style = {"bold": True, "num_format": f'@"{marks}"' if marks else "@"}
            sheet.write_string(
                0, at, slot.label, book.add_format(style | ({"bg_color": "#FFF2CC"} if slot.required else {}))
            )
            is_numeric = slot.type in ("integer", "float") and not slot.multivalued
            sheet.set_column(
                at, at, min(max(len(slot.label + marks) + 2, 14), 40), None if is_numeric else text
            )
            hint = "Required. " * slot.required + hint_for(target, interface, slot)
            is_closed = bool(slot.enum) and not slot.multivalued
            cells.guide(
                sheet,
                (1, at, GUIDED_ROWS, at),
                slot.label,
                hint,
                choices_for(target, interface, slot),
                is_closed,
            )
    return stream.getvalue()
