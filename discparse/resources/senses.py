"""The shared task's sense inventories, and how the labels of PDTB-2 and PDTB-3 map onto them."""

import re

TYPES = ("Explicit", "Implicit", "AltLex", "EntRel")
CLASSES = ("Temporal", "Contingency", "Comparison", "Expansion")

ENGLISH = (
    "Temporal.Asynchronous.Precedence",
    "Temporal.Asynchronous.Succession",
    "Temporal.Synchrony",
    "Contingency.Cause.Reason",
    "Contingency.Cause.Result",
    "Contingency.Condition",
    "Comparison.Contrast",
    "Comparison.Concession",
    "Expansion.Conjunction",
    "Expansion.Instantiation",
    "Expansion.Restatement",
    "Expansion.Alternative",
    "Expansion.Alternative.Chosen alternative",
    "Expansion.Exception",
    "EntRel",
)
CHINESE = (
    "Alternative",
    "Causation",
    "Conditional",
    "Conjunction",
    "Contrast",
    "EntRel",
    "Expansion",
    "Progression",
    "Purpose",
    "Temporal",
)
INVENTORIES = {"en": ENGLISH, "zh": CHINESE}

# Lower-cased labels of either PDTB. The longest prefix that is listed here or in ENGLISH decides.
_RENAMED = {
    "temporal.synchronous": "Temporal.Synchrony",
    "contingency.cause.negresult": "Contingency.Cause.Result",
    "contingency.negative-cause": "Contingency.Cause.Result",
    "contingency.negative-condition": "Expansion.Alternative",
    "contingency.purpose.arg1-as-goal": "Contingency.Cause.Reason",
    "contingency.purpose": "Contingency.Cause.Result",
    "contingency.pragmatic cause": "Contingency.Cause.Reason",
    "contingency.pragmatic condition": "Contingency.Condition",
    "comparison.pragmatic contrast": "Comparison.Contrast",
    "comparison.pragmatic concession": "Comparison.Concession",
    "comparison.similarity": "Expansion.Conjunction",
    "expansion.list": "Expansion.Conjunction",
    "expansion.level-of-detail": "Expansion.Restatement",
    "expansion.equivalence": "Expansion.Restatement",
    "expansion.disjunction": "Expansion.Alternative",
    "expansion.substitution": "Expansion.Alternative.Chosen alternative",
    "expansion.manner.arg1-as-manner": "Contingency.Cause.Result",
    "expansion.manner": "Expansion.Restatement",
}
_TO_CONLL = {sense.lower(): sense for sense in ENGLISH} | _RENAMED


def conll_sense(label: str) -> str | None:
    """The shared-task sense of a PDTB label, or None if the label is unknown or too coarse to have one."""
    parts = re.sub(r"\+(belief|speechact)", "", label.strip().lower()).split(".")
    prefixes = (".".join(parts[:length]) for length in range(len(parts), 0, -1))
    return next((_TO_CONLL[prefix] for prefix in prefixes if prefix in _TO_CONLL), None)


def sense_class(sense: str) -> str:
    """One of CLASSES, or EntRel."""
    return sense.partition(".")[0]
