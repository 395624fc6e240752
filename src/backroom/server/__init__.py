"""The room on the web: routes, sockets and pages."""
