"""Backups of a whole installation, which move between databases and between releases.

A backup is a ZIP archive: `manifest.json`, and a JSON Lines file for each table. The manifest
names the migrations that the rows fit, so a later release restores them into that very schema,
and then migrates as an upgrade would.
"""
