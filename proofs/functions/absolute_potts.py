"""A price for each missing edge is local, consistent and rich, but jumps when an edge appears."""

from proofs import Script

script = Script(__doc__)

f = script.function("absolute-potts", "gamma>0")
f.is_total()
f.meets("0-locality", "1-locality", "value-0-locality", "value-1-locality")
f.meets("relative-consistency", "value-consistency", "absolute-consistency")
f.meets("richness", "richness-except-singletons", "richness-except-whole")
f.meets("richness-one-singleton", "richness-no-singletons")
f.breaks_throughout("continuity", "scale-invariance", "value-scale-invariance")

if __name__ == "__main__":
    script.main()
