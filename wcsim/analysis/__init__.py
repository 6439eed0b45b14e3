"""From a run's tallies to tables with intervals."""
