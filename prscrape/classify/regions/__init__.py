"""The parts of a page other than its timeline and diff, each with rules of its own."""
