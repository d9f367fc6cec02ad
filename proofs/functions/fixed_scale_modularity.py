"""A constant in place of m makes modularity 1-local and rich, but not consistent."""

from proofs import Script

script = Script(__doc__)

f = script.function("fixed-scale-modularity", "M>0")
f.is_total()
f.meets("continuity", "1-locality", "value-1-locality")
f.meets("richness", "richness-except-singletons", "richness-except-whole")
f.meets("richness-one-singleton", "richness-no-singletons")
f.breaks_throughout("scale-invariance", "value-scale-invariance", "0-locality", "value-0-locality")
f.breaks_throughout("relative-consistency", "value-consistency", "absolute-consistency")

if __name__ == "__main__":
    script.main()
