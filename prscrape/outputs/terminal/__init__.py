"""Views for people. Only this package imports rich, and never lets it read page text as markup."""
