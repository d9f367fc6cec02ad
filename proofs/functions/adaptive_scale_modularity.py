"""Adaptive scale modularity is 1-local, and value consistent exactly from gamma = 2 on."""

from proofs import Script

script = Script(__doc__)

f = script.function("adaptive-scale-modularity", "M>0, gamma>0")
f.is_total()
f.meets("continuity", "1-locality", "value-1-locality")
f.meets_exactly("value-consistency", gamma="[2, oo)")
f.breaks_throughout("value-scale-invariance", "0-locality", "value-0-locality", vary="gamma")
f.breaks_throughout("absolute-consistency", vary="gamma")
f.breaks("scale-invariance", "relative-consistency")
f.breaks("richness", "richness-except-singletons", "richness-except-whole", "richness-one-singleton")

f = script.function("adaptive-scale-modularity", "M>0, gamma>=2")
f.meets("relative-consistency", "richness-no-singletons")

if __name__ == "__main__":
    script.main()
