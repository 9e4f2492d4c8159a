"""Classifiers for the regions of a page other than its timeline and diff."""
