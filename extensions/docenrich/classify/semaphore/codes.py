"""Error codes of SemaphoreClassifier."""

from docenrich.common.errors import Code, DocumentError, SettingsError

NO_INPUT = Code(
    "semaphore.no_input",
    DocumentError,
    "The FlowFile has no content, no body attribute and no URL attribute.",
)
REJECTED = Code(
    "semaphore.rejected",
    DocumentError,
    "The server reported an error, as for an unsupported format or a missing language pack.",
)
UNAUTHORIZED = Code(
    "semaphore.unauthorized", SettingsError, "The Cloud API Key is missing or refused, or gives no access."
)
NOT_FOUND = Code("semaphore.not_found", SettingsError, "No classifier answers at the Classifier URL's path.")
