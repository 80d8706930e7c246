"""The site: settings, URLs, `serve`, and the pages that join the apps."""
