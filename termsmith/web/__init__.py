"""The pages, a module per feature. Views load, call one service, and render."""
