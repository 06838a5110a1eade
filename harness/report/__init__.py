"""A run's results for people and for CI: terminal text, a web page, JUnit and Markdown."""
