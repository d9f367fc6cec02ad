"""Graphs on which a partition wins, and partitions that seem to have none."""
