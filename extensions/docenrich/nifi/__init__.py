"""Base classes, shared properties and every work-around for NiFi's Python bridge."""
