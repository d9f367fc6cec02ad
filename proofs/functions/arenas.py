"""A loop on each node makes modularity rich, and costs it scale invariance."""

from proofs import Script

script = Script(__doc__)

f = script.function("arenas", "r>0")
f.is_total()
f.meets("continuity", "richness", "richness-except-singletons", "richness-except-whole")
f.meets("richness-one-singleton", "richness-no-singletons")
f.breaks_throughout("scale-invariance", "value-scale-invariance")
f.breaks_throughout("0-locality", "1-locality", "value-0-locality", "value-1-locality")
f.breaks_throughout("relative-consistency", "value-consistency", "absolute-consistency")

if __name__ == "__main__":
    script.main()
