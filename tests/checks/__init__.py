"""Checks that read a page as its reader does. CONTRIBUTING.md gives the authoring rules."""
