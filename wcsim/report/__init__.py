"""Everything that people read: terminal tables, exports, HTML and PDF, and their wording."""
