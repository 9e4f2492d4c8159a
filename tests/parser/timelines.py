"""Items of a timeline that several tests build their pages from."""

BO = "@bo\nbo commented Mar 4, 2025\n"
CY = "@cy\ncy commented Mar 5, 2025\nAgreed."
CLOSED = "@cy cy closed this Mar 5, 2025\n"
REVIEW = "bo\nbo reviewed Mar 4, 2025\n"
WHY = "@bo bo Mar 4, 2025\nWhy 80?\n"
TIME = '<relative-time datetime="2025-03-04T09:00:00Z">Mar 4</relative-time>'
VIEWER = "@cy\nAdd a comment\nComment\n"


PUSH = "ada added 2 commits Mar 4, 2025\n"
MENTION = "cy added 2 commits that referenced this pull request Mar 5, 2025\n"
