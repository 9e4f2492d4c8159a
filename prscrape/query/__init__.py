"""Operations on finished records: merging, filtering, choosing fields and judging what a page showed."""
