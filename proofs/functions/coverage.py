"""Coverage orders partitions as the cut does, so it is local in order, though not in value."""

from proofs import Script

script = Script(__doc__)

f = script.function("coverage")
f.is_total(False)
f.meets("continuity", "scale-invariance", "value-scale-invariance", "0-locality", "1-locality")
f.meets("relative-consistency", "value-consistency", "absolute-consistency")
f.breaks("value-0-locality", "value-1-locality")
f.breaks("richness", "richness-except-singletons", "richness-except-whole")
f.breaks("richness-one-singleton", "richness-no-singletons")

if __name__ == "__main__":
    script.main()
