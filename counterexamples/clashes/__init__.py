"""Arguments that no function meets a set of axioms, found from their statements alone."""
