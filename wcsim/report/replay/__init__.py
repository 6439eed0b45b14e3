"""One game told: as sentences and numbers, in five lines, and as a page to watch."""
