"""GitHub's own words: the tables of its phrases and sentences, and how they are matched."""
