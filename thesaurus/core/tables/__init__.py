"""CSV, plain lists and workbooks: reading their rows, telling their columns, writing them."""
