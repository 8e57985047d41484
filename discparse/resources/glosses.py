"""The senses in plain words."""

from discparse.resources.senses import conll_sense

# A short name, and what the sense says about the parts 1 (Arg1) and 2 (Arg2).
_GLOSSES = {
    "Temporal.Asynchronous.Precedence": ("What came next", "1 happens first, and 2 after it."),
    "Temporal.Asynchronous.Succession": ("What came before", "2 happens first, and 1 after it."),
    "Temporal.Synchrony": ("Same time", "1 and 2 happen at the same time."),
    "Contingency.Cause.Reason": ("Reason", "2 gives the reason for 1."),
    "Contingency.Cause.Result": ("Result or aim", "2 follows from 1, or is what 1 is for."),
    "Contingency.Condition": ("Condition", "One part holds if the other does."),
    "Comparison.Contrast": ("Contrast", "1 and 2 differ on a point that the text brings out."),
    "Comparison.Concession": ("Against expectation", "One part raises an expectation, and the other denies it."),
    "Expansion.Conjunction": ("Addition", "2 adds something that stands beside 1."),
    "Expansion.Instantiation": ("Example", "One part is an example of the other."),
    "Expansion.Restatement": ("Detail", "2 says 1 again, in more detail, in less, or in other words."),
    "Expansion.Alternative": ("Alternative", "1 and 2 are alternatives."),
    "Expansion.Alternative.Chosen alternative": ("Instead", "One part is ruled out, and the other holds instead."),
    "Expansion.Exception": ("Exception", "One part names an exception to the other."),
    "EntRel": ("Same topic", "2 says more about someone or something in 1, with no other link."),
}
TYPE_GLOSSES = {
    "Explicit": "Marked by a connective",
    "Implicit": "Left for the reader to infer",
    "AltLex": "Signalled by other wording",
    "EntRel": "Linked only by a shared topic",
}


def gloss(sense: str) -> tuple[str, str]:
    """A finer label of either PDTB gets the gloss of its shared-task sense."""
    return _GLOSSES.get(conll_sense(sense) or "", (sense, ""))
