"""Many samples, and the mystery die."""
