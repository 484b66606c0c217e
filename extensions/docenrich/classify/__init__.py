"""Tagging text with the concepts of a taxonomy, in process or through a Semaphore server."""
