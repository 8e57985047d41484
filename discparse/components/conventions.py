"""Redraw a model's relations as corpora in PDTB style draw them."""

from discparse.components.drafts import Draft
from discparse.components.minimal import COORDINATORS, Trimmer
from discparse.components.reader import Reading
from discparse.components.windows import Window
from discparse.nn.shapes import BETWEEN, EXPLICIT, WITHIN
from discparse.resources.connectives import head_of


class Convention:
    """`gdtb`: the relations stay as the model learnt them, whatever its corpus was."""

    def redraw(self, drafts: list[Draft], reading: Reading) -> list[Draft]:
        return drafts

    def sense(self, sense: str, connective: str) -> str:
        return sense


def _spelling(draft: Draft, window: Window) -> str:
    return " ".join(window.words[word] for word in draft.connective).lower()


def _in_one_sentence(draft: Draft, window: Window) -> bool:
    return bool(window.sentences[draft.arg1[-1]] == window.sentences[draft.arg2[0]])


def _coordinates(draft: Draft, window: Window) -> bool:
    return (draft.kind == WITHIN or _spelling(draft, window) in COORDINATORS) and _in_one_sentence(draft, window)


def _joins_verb_phrases(draft: Draft, window: Window, trimmer: Trimmer) -> bool:
    return _coordinates(draft, window) and trimmer.is_later_conjunct(draft.arg2)


class Pdtb3(Convention):
    """Arguments are minimal: no attribution, opening particle, closing citation or shared subject."""

    def redraw(self, drafts: list[Draft], reading: Reading) -> list[Draft]:
        trimmer, window = Trimmer(reading), reading.window
        connectives = self._outside(drafts, window)
        # In "if A and B, C", the "if" stands over both conjuncts, and so outside the first.
        over = [(set(draft.connective), set(draft.arg2)) for draft in drafts if draft.connective]
        drafts = self._in_scope(drafts, window, trimmer)
        for draft in drafts:
            if _coordinates(draft, window):
                shared = {word for own, scope in over if {draft.arg1[-1], draft.arg2[0]} <= scope for word in own}
                draft.arg1 = trimmer.without_openers(draft.arg1, shared)
            if _joins_verb_phrases(draft, window, trimmer):
                draft.arg1 = trimmer.without_shared(draft.arg1)
            # In "we left because she said it would rain", the saying is itself what is related.
            draft.arg2 = trimmer.without_attribution(draft.arg2, keep_opening=_in_one_sentence(draft, window))
            draft.arg1 = trimmer.without_attribution(draft.arg1)
            draft.arg1, draft.arg2 = (
                trimmer.without_openers(trimmer.without_asides(words), connectives)
                for words in (draft.arg1, draft.arg2)
            )
        return drafts

    def _outside(self, drafts: list[Draft], window: Window) -> set[int]:
        """The words of connectives that stay outside the arguments which they open."""
        return set()

    def _in_scope(self, drafts: list[Draft], window: Window, trimmer: Trimmer) -> list[Draft]:
        return drafts


class Pdtb2(Pdtb3):
    """Also keeps only the relations that PDTB-2 and the shared task annotate."""

    def _outside(self, drafts: list[Draft], window: Window) -> set[int]:
        return {word for draft in drafts if not _in_one_sentence(draft, window) for word in draft.connective}

    def _in_scope(self, drafts: list[Draft], window: Window, trimmer: Trimmer) -> list[Draft]:
        def sentences(draft: Draft) -> tuple[int, int]:
            return window.sentences[draft.arg1[-1]], window.sentences[draft.arg2[0]]

        def annotated(draft: Draft) -> bool:
            if draft.kind == BETWEEN:
                return sentences(draft) not in linked
            if draft.kind == WITHIN:
                before = trimmer.content(draft.arg1)[-1:] + trimmer.content(draft.arg2)[:1]
                return bool({";", ":"} & set(window.words[before[0] : before[-1]]))
            return head_of(_spelling(draft, window))[0] is not None and not _joins_verb_phrases(draft, window, trimmer)

        linked = {sentences(draft) for draft in drafts if draft.kind == EXPLICIT and annotated(draft)}
        return [draft for draft in drafts if annotated(draft)]

    def sense(self, sense: str, connective: str) -> str:
        contrast = sense == "Comparison.Concession" and connective.lower() in ("but", "however")
        return "Comparison.Contrast" if contrast else sense


CONVENTIONS = {"gdtb": Convention(), "pdtb3": Pdtb3(), "pdtb2": Pdtb2()}
