"""A proof script for each claim of Browet, Hendrickx and Sarlette (arXiv 1603.00621), as reconstructed here."""
