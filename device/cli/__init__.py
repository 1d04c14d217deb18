"""The fungeon-device command."""
