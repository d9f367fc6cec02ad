"""Expansion is scale invariant and value consistent, but neither local nor rich."""

from proofs import Script

script = Script(__doc__)

f = script.function("expansion")
f.is_total(False)
f.meets("continuity", "scale-invariance", "value-scale-invariance")
f.meets("relative-consistency", "value-consistency")
f.breaks("0-locality", "1-locality", "value-0-locality", "value-1-locality", "absolute-consistency")
f.breaks("richness", "richness-except-singletons", "richness-except-whole")
f.breaks("richness-one-singleton", "richness-no-singletons")

if __name__ == "__main__":
    script.main()
