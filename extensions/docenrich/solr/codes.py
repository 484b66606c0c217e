"""Error codes of the Solr processors."""

from docenrich.common.errors import Code, DocumentError, OutageError, RetryableError, SettingsError

REJECTED = Code("solr.rejected", DocumentError, "Solr refused a document, a command or a query.")
CONFLICT = Code("solr.version_conflict", DocumentError, "A document's `_version_` is not the current one.")
SERVER_ERROR = Code("solr.server_error", DocumentError, "Solr failed on the request. Its log has the cause.")
NOT_FOUND = Code("solr.not_found", SettingsError, "Solr has no such collection, core or path.")
DENIED = Code("solr.denied", SettingsError, "Solr refused the credentials, or they lack a permission.")
MISPLACED_COMMAND = Code(
    "solr.misplaced_command", DocumentError, "A command was bound for a path that would not execute it."
)
NOT_DOCUMENTS = Code(
    "solr.not_documents",
    DocumentError,
    "The content holds something that Solr would silently skip or misread.",
)
TOO_MANY_RESULTS = Code("solr.results_too_large", DocumentError, "The results exceed Maximum Result Size.")
PARTIAL_RESULTS = Code("solr.partial_results", RetryableError, "Solr left out a shard, or ran out of time.")
NO_NODES = Code("solr.no_nodes", OutageError, "ZooKeeper cannot be reached, or lists no live Solr node.")
STATE_UNAVAILABLE = Code(
    "solr.state_unavailable", OutageError, "NiFi could not read or save GetSolr's state."
)
STATE_UNREADABLE = Code(
    "solr.state_unreadable", SettingsError, "GetSolr's state is damaged, or from a later release."
)
