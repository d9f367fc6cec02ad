"""A uniform null model is not local either, but it is consistent up to gamma = 1."""

from proofs import Script

script = Script(__doc__)

f = script.function("erdos-renyi", "gamma>0")
f.is_total()
f.meets("continuity", "scale-invariance", "value-scale-invariance")
f.meets_exactly("relative-consistency", "value-consistency", gamma="(0, 1]")
f.meets_exactly("richness-except-singletons", gamma="(0, 1)")
f.meets_exactly("richness-one-singleton", "richness-no-singletons", gamma="(0, 1)")
f.breaks_throughout("0-locality", "1-locality", "value-0-locality", "value-1-locality")
f.breaks_throughout("absolute-consistency", "richness")
f.breaks("richness-except-whole")

if __name__ == "__main__":
    script.main()
