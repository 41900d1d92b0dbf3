"""`/schema/<target>/<slot>`: one slot's rule."""

from starlette.concurrency import run_in_threadpool

from harmonizer.web.pages.frame import Frame
from harmonizer.web.pages.widgets import chips, div, link, span, tag, url
from harmonizer.web.service.catalogue import SlotInfo, slot_info


async def slot_page(frame: Frame) -> None:
    name = frame.path["target"]
    target = await run_in_threadpool(frame.service.target, name)
    slot = await run_in_threadpool(slot_info, target, frame.path["slot"], frame.query.get("interface"))
    frame.title(slot.title)
    link(f"← {slot.interface}", url("schema", target=name, interface=slot.interface))
    with div("row baseline"):
        tag("h1", "", slot.title)
        tag("code", "quiet", slot.name)
        need = "required" if slot.required else "recommended" if slot.recommended else "optional"
        span("pill warn" if slot.required else "pill", need)
    tag("p", "prose", slot.description)
    with tag("dl", "card facts"):
        _facts(slot)
        tag("dt", "", "Interfaces")
        with tag("dd", "chips"):
            for each in slot.interfaces:
                address, here = url("schema", name, slot.name, interface=each), each == slot.interface
                label = target.schema.interfaces[each].label
                link(label, address, "chip", aria_current="page" if here else None)


def _facts(slot: SlotInfo) -> None:
    bounds = (("at least", slot.minimum), ("at most", slot.maximum))
    facts: dict[str, str | list[str]] = {
        "Rule": slot.rule,
        "Unit": slot.units,
        "Bounds": ", ".join(f"{word} {bound:g}" for word, bound in bounds if bound is not None),
        "Plausible range": slot.plausible,
        "Ontologies": slot.ontologies,
        "Allowed values": slot.allowed_values,
        "Suggested values": slot.suggested_values,
        "Examples": slot.examples,
        "Also known as": slot.synonyms,
        "Notes": " ".join(slot.comments),
        "Pattern": slot.pattern,
        "Identifier": slot.uri,
    }
    for heading, fact in facts.items():
        if fact:
            tag("dt", "", heading)
            with tag("dd"):
                if isinstance(fact, list):
                    chips(fact)
                else:
                    tag("code" if heading in ("Pattern", "Identifier") else "span", "", fact)
