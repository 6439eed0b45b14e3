"""The tables of a scenario: their columns, and the way from rows to the model and back."""
