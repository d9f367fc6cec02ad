"""Asymptotic surprise is continuous and scale invariant, but neither local nor consistent."""

from proofs import Script

script = Script(__doc__)

f = script.function("surprise")
f.meets("continuity", "scale-invariance", "value-scale-invariance")
f.breaks("0-locality", "1-locality", "value-0-locality", "value-1-locality")
f.breaks("relative-consistency", "value-consistency", "absolute-consistency")
f.breaks("richness", "richness-except-singletons", "richness-except-whole")
f.breaks("richness-one-singleton", "richness-no-singletons")

if __name__ == "__main__":
    script.main()
