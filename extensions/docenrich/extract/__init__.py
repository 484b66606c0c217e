"""Text extraction: the in-process engine, the Tika client, and the rules and outputs they share."""
