"""A proof script for each function of the catalog. Copy one to start your own."""
