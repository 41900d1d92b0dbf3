"""Tools that read the job's manuscripts, protocols and READMEs."""

import re
from dataclasses import dataclass

from harmonizer.errors import NotFound
from harmonizer.prepass.documents.sentences import Sentence, sentences_of
from harmonizer_tools.binding import Binding
from harmonizer_tools.results import Offset, Page, page

FOUND = 15
STEM = 5


@dataclass
class DocumentTools:
    binding: Binding

    def search_documents(self, words: str) -> Page:
        """The documents' sentences that hold most of these words, each with its offset for read_documents."""
        stems = {word: word[:STEM] for word in re.findall(r"\w\w+", words.casefold())}
        sentences = self._sentences()
        hits = [
            [word for word, stem in stems.items() if re.search(rf"(?i)\b{stem}", each.text)]
            for each in sentences
        ]
        ranked = sorted(
            range(len(hits)),
            key=lambda at: (sentences[at].part == "back", -len(hits[at]), sentences[at].part != "methods"),
        )
        items = [
            {"offset": at, "part": sentences[at].part, "has": hits[at], **_shown(sentences[at])}
            for at in ranked
            if hits[at]
        ][:FOUND]
        return page(items, len(items), 0)

    def read_documents(self, offset: Offset = 0) -> Page:
        """The documents' sentences in order. Cite them with the source "document"."""
        items = list(map(_shown, self._sentences()))
        return page(items, len(items), offset)

    def _sentences(self) -> list[Sentence]:
        if not (papers := self.binding.state().inputs.papers):
            raise NotFound("This job has no document.")
        return sentences_of(papers)


def _shown(sentence: Sentence) -> dict[str, object]:
    return {"in": sentence.source, "text": sentence.text}
