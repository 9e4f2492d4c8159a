"""The timeline of comments and events, and the diff. `landmarks` has the table of their rules."""
