"""Ontology terms, written as `label [ID]`."""

from harmonizer.ontology import Branch, Resolution
from harmonizer.ontology.mentions import parse_mention
from harmonizer.recipe.convert.base import Converter
from harmonizer.schema import Scalar, check_value
from harmonizer.values.unreadable import Unreadable


class Term(Converter):
    def read(self, cells: list[str]) -> Scalar:
        text, branch = self._text(self.by_role(cells)), self.rule.branch or Branch(())
        found = self.target.terms.resolve(text, branch, suggest=self.may_suggest)
        if found.term:
            if found.outside_branch:
                self.warn(self._doubt("outside-branch", found))
            return self._written(found.term.label, found.term.id)
        if text in self.slot.examples:
            return text
        if found.code == "unverifiable_id" and self.rule.trust_ids:
            ids, label = parse_mention(text, branch.prefixes)
            self.warn(Unreadable("unverified-term", found.reason))
            return self._written(label, ids[0])
        is_foreign = not any(f"{each}:".lower() in text.lower() for each in branch.prefixes)
        if self.rule.trust_ids and is_foreign and self.slot.pattern and not check_value(self.slot, text):
            self.warn(Unreadable("unverified-term", f"No installed ontology can check {text!r}."))
            return text
        raise self._doubt("unknown-term", found)

    def _text(self, parts: dict[str, str]) -> str:
        if "id" in parts and parts["id"] and parts["label"]:
            return f"{parts['label']} [{parts['id']}]"
        if "genus" in parts and not parts["species"].startswith(parts["genus"]):
            return f"{parts['genus']} {parts['species']}".strip()
        return parts.get("value") or parts.get("species") or parts.get("id") or parts["label"]

    def _written(self, label: str, term_id: str) -> str:
        """Format a term as `label [ID]`, or as the id alone if it or the schema's examples lack a label."""
        bare = self.slot.examples and all(" " not in example for example in self.slot.examples)
        if not label or (bare and not check_value(self.slot, term_id)):
            return term_id
        return f"{label} [{term_id}]"

    def _doubt(self, code: str, found: Resolution) -> Unreadable:
        likely = {str(match.term): match.term.definition for match in found.candidates}
        return Unreadable(code, found.reason, likely=likely)
