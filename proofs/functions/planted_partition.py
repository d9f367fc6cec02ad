"""The planted-partition likelihood keeps its order under scaling, but is neither local nor consistent."""

from proofs import Script

script = Script(__doc__)

f = script.function("planted-partition")
f.is_total()
f.meets("continuity", "scale-invariance")
f.breaks("value-scale-invariance", "0-locality", "1-locality", "value-0-locality", "value-1-locality")
f.breaks("relative-consistency", "value-consistency", "absolute-consistency")
f.breaks("richness", "richness-except-singletons", "richness-one-singleton", "richness-no-singletons")

if __name__ == "__main__":
    script.main()
