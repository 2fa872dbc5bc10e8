"""The pages, by feature. Views load, call one service, and render."""
