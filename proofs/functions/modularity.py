"""Modularity ignores the scale but is not local, and is relatively consistent only up to gamma = 1/2."""

from proofs import Script

script = Script(__doc__)

f = script.function("modularity", "gamma>0")
f.is_total(False)
f.meets("continuity", "scale-invariance", "value-scale-invariance")
f.meets_exactly("relative-consistency", gamma="(0, 1/2]")
f.breaks_throughout("0-locality", "1-locality", "value-0-locality", "value-1-locality")
f.breaks_throughout("value-consistency", "absolute-consistency", "richness")
f.breaks("richness-except-singletons", "richness-except-whole")
f.breaks("richness-one-singleton", "richness-no-singletons")

script.function("modularity", "0<gamma<=1").meets("richness-no-singletons")

if __name__ == "__main__":
    script.main()
