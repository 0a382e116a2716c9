"""The periods in which opinion of a target changed."""

from groundswell.events.tables import create_event_tables

__all__ = ["create_event_tables"]
