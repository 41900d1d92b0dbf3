"""Routes about schemas, ontologies, the agent and learned answers."""

from io import BytesIO
from typing import Annotated

from fastapi import APIRouter, Path, UploadFile
from fastapi.responses import StreamingResponse

from harmonizer.job.agent import Availability, agent_availability
from harmonizer.report.template import template
from harmonizer.web.api.common import TheService, attachment
from harmonizer.web.service import catalogue
from harmonizer.web.service.admin import Precedent
from harmonizer.web.service.ontologies import OntologyStatus

router = APIRouter(tags=["Installation"])


@router.get("/targets")
def list_targets(service: TheService) -> list[str]:
    return service.targets()


@router.post("/targets", status_code=201)
def install_schema(service: TheService, file: UploadFile, replace: bool = True) -> dict[str, str]:
    """Make a LinkML schema a target, under its own name. Without `replace`, a name in use gives 409."""
    return {"name": service.admin().install_schema((file.filename or "", file.file), replace)}


@router.delete("/targets/{target}", status_code=204)
def remove_schema(service: TheService, target: str) -> None:
    service.admin().remove_schema(target)


@router.get("/targets/{target}/interfaces")
def list_interfaces(service: TheService, target: str) -> list[catalogue.InterfaceInfo]:
    return catalogue.interfaces(service.target(target))


@router.get("/targets/{target}/interfaces/{interface}/template.xlsx")
def download_template(service: TheService, target: str, interface: str) -> StreamingResponse:
    chosen = (loaded := service.target(target)).schema.interface(interface)
    return attachment(BytesIO(template(loaded, chosen)), f"{chosen.name}.xlsx")


@router.get("/targets/{target}/slots")
def search_slots(
    service: TheService, target: str, q: str = "", interface: str | None = None
) -> list[dict[str, str]]:
    """By name, synonym and description, best first."""
    loaded = service.target(target)
    slots = catalogue.matching_slots(loaded, loaded.schema.interface(interface) if interface else None, q)
    return [{"name": slot.name, "title": slot.label, "description": slot.description} for slot in slots]


@router.get("/targets/{target}/slots/{slot}")
def get_slot(service: TheService, target: str, slot: str, interface: str | None = None) -> catalogue.SlotInfo:
    return catalogue.slot_info(service.target(target), slot, interface)


@router.get("/ontologies")
def list_ontologies(service: TheService) -> list[OntologyStatus]:
    """What is installed, and how far each download has come."""
    return service.ontologies()


@router.post("/ontologies/{prefix}/download", status_code=202)
def download_ontology(service: TheService, prefix: str) -> list[OntologyStatus]:
    service.admin().download_ontology(prefix)
    return service.ontologies()


@router.get("/agent")
def get_agent() -> Availability:
    return agent_availability()


@router.get("/precedents")
def list_precedents(service: TheService, q: str = "", forgotten: bool = False) -> list[Precedent]:
    """The mappings and replacements that later jobs are offered first."""
    return service.admin().precedents(q, forgotten)


@router.delete("/precedents/{precedent_id}", status_code=204)
def forget_precedent(service: TheService, precedent_id: Annotated[int, Path(ge=0, lt=2**31)]) -> None:
    service.admin().forget(precedent_id)


@router.post("/precedents/{precedent_id}/restore", status_code=204)
def restore_precedent(service: TheService, precedent_id: Annotated[int, Path(ge=0, lt=2**31)]) -> None:
    service.admin().restore(precedent_id)
