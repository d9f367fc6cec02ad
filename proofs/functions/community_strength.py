"""Community strength is scale invariant, 1-local and consistent, and rich without singletons."""

from proofs import Script

script = Script(__doc__)

f = script.function("community-strength")
f.is_total(False)
f.meets("continuity", "scale-invariance", "value-scale-invariance", "1-locality", "value-1-locality")
f.meets("relative-consistency", "value-consistency", "richness-no-singletons")
f.breaks("0-locality", "value-0-locality", "absolute-consistency")
f.breaks("richness", "richness-except-singletons", "richness-except-whole", "richness-one-singleton")

if __name__ == "__main__":
    script.main()
