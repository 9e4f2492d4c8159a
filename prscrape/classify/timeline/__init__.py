"""Classifies the timeline of comments and events, and the diff. `landmarks.py` has the table of rules."""
