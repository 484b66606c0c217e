"""Error codes of the chain. Each stage also gives its own."""

from docenrich.common.errors import Code, OutageError

TAXONOMY_UNAVAILABLE = Code(
    "enrich.taxonomy_unavailable",
    OutageError,
    "The taxonomy or model is broken, and a newly started worker has no earlier version to use.",
)
