"""The application: settings, pages, commands, and actions that span apps."""
