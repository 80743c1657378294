"""COMSENSE (Goldwasser and Zhang, 2016): graph -> features -> potentials -> inference -> score, explanation."""
