"""Skills: instructions that a model reads when it needs them.

`python -m harmonizer.agent.skills DIR` copies them to `DIR/.claude/skills`.
"""

import argparse
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from harmonizer.destination import Destination
from harmonizer.errors import HarmonizerError
from harmonizer.files import shipped_folder

SKILLS_FOLDER = Path(".claude", "skills")


@dataclass(frozen=True)
class Skill:
    folder: Path

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def description(self) -> str:
        import yaml

        return str(yaml.safe_load(self._parts()[1])["description"]).strip()

    @property
    def instructions(self) -> str:
        return self._parts()[2].strip()

    def _parts(self) -> list[str]:
        return (self.folder / "SKILL.md").read_text("utf-8").split("---\n", 2)


def install_skills(folder: Path) -> Path:
    """Give a job's folder the shipped skills."""
    _copy_skills(folder / SKILLS_FOLDER)
    return folder / SKILLS_FOLDER


def _copy_skills(folder: Path) -> None:
    for skill in _skills_in(shipped_folder("skills")):
        shutil.copytree(skill.folder, folder / skill.name, dirs_exist_ok=True)


def skills_for(target: str, folder: Path) -> list[Skill]:
    """Those of a job's skills that are named for its target: `nmdc-env-triad`, `spreadsheet-to-nmdc`."""
    return [
        skill
        for skill in _skills_in(folder / SKILLS_FOLDER)
        if skill.name.startswith(f"{target}-") or skill.name.endswith(f"-to-{target}")
    ]


def _skills_in(folder: Path) -> list[Skill]:
    return [Skill(path.parent) for path in sorted(folder.glob("*/SKILL.md"))]


def main() -> int:
    parser = argparse.ArgumentParser(description="Copy Harmonizer's skills to DIR/.claude/skills.")
    parser.add_argument("dir", type=Path, nargs="?", default=Path())
    folder = parser.parse_args().dir
    try:
        destination = Destination(folder / SKILLS_FOLDER, "just skills", alternative="name another folder")
        with destination.staging() as scratch:
            _copy_skills(scratch)
    except HarmonizerError as error:
        print(f"Error: Cannot copy the skills: {error}", file=sys.stderr)
        return 2
    print(destination.folder)
    return 0


if __name__ == "__main__":
    sys.exit(main())
