"""A whole thesaurus as a spreadsheet, in and out."""
