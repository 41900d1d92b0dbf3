"""Routes about schemas, ontologies, the agent and learned answers."""

from io import BytesIO
from typing import Annotated

from fastapi import APIRouter, Path, UploadFile
from fastapi.responses import StreamingResponse

from harmonizer.job.agent import Availability, agent_availability
from harmonizer.web.api.common import TheDesk, attachment
from harmonizer.web.service import catalogue
from harmonizer.web.service.admin import Precedent
from harmonizer.web.service.ontologies import OntologyStatus

router = APIRouter(tags=["Installation"])


@router.get("/targets")
def list_targets(desk: TheDesk) -> list[str]:
    return desk.targets()


@router.post("/targets", status_code=201)
def install_schema(desk: TheDesk, file: UploadFile) -> dict[str, str]:
    """Make a LinkML schema a target, under its own name."""
    return {"name": desk.admin().install_schema((file.filename or "", file.file))}


@router.delete("/targets/{target}", status_code=204)
def remove_schema(desk: TheDesk, target: str) -> None:
    desk.admin().remove_schema(target)


@router.get("/targets/{target}/interfaces")
def list_interfaces(desk: TheDesk, target: str) -> list[catalogue.InterfaceInfo]:
    return catalogue.interfaces(desk.target(target))


@router.get("/targets/{target}/interfaces/{interface}/template.xlsx")
def download_template(desk: TheDesk, target: str, interface: str) -> StreamingResponse:
    chosen = desk.target(target).schema.interface(interface)
    return attachment(BytesIO(catalogue.template(chosen)), f"{chosen.name}.xlsx")


@router.get("/targets/{target}/slots")
def search_slots(
    desk: TheDesk, target: str, q: str = "", interface: str | None = None
) -> list[dict[str, str]]:
    """By name, synonym and description, best first."""
    loaded = desk.target(target)
    slots = catalogue.matching_slots(loaded, loaded.schema.interface(interface) if interface else None, q)
    return [{"name": slot.name, "title": slot.label, "description": slot.description} for slot in slots]


@router.get("/targets/{target}/slots/{slot}")
def get_slot(desk: TheDesk, target: str, slot: str, interface: str | None = None) -> catalogue.SlotInfo:
    return catalogue.slot_info(desk.target(target), slot, interface)


@router.get("/ontologies")
def list_ontologies(desk: TheDesk) -> list[OntologyStatus]:
    """What is installed, and how far each download has come."""
    return desk.ontologies()


@router.post("/ontologies/{prefix}/download", status_code=202)
def download_ontology(desk: TheDesk, prefix: str) -> list[OntologyStatus]:
    desk.admin().download_ontology(prefix)
    return desk.ontologies()


@router.get("/agent")
def get_agent() -> Availability:
    return agent_availability()


@router.get("/precedents")
def list_precedents(desk: TheDesk, q: str = "") -> list[Precedent]:
    """The mappings and replacements that later jobs are offered first."""
    return desk.admin().precedents(q)


@router.delete("/precedents/{precedent_id}", status_code=204)
def forget_precedent(desk: TheDesk, precedent_id: Annotated[int, Path(ge=0, lt=2**31)]) -> None:
    desk.admin().forget(precedent_id)
