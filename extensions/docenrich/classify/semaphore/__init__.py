"""The client for Semaphore's Classification Server."""
