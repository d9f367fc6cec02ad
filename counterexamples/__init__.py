"""What is false: searches for witnesses, winning graphs, better partitions and clashes."""
