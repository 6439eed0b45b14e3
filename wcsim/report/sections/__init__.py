"""The reports themselves: evidence in, a `Document` out. Their words are in ../wording."""
