"""One NiFi processor per module."""
