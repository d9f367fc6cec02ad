"""A constant price for each joined pair meets every standard axiom except those of scale."""

from proofs import Script

script = Script(__doc__)

f = script.function("constant-potts", "gamma>0")
f.is_total()
f.meets("continuity", "0-locality", "1-locality", "value-0-locality", "value-1-locality")
f.meets("relative-consistency", "value-consistency", "absolute-consistency")
f.meets("richness", "richness-except-singletons", "richness-except-whole")
f.meets("richness-one-singleton", "richness-no-singletons")
f.breaks_throughout("scale-invariance", "value-scale-invariance")

if __name__ == "__main__":
    script.main()
