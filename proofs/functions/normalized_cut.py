"""The normalized cut is scale invariant, 1-local and consistent, but not rich."""

from proofs import Script

script = Script(__doc__)

f = script.function("normalized-cut")
f.is_total(False)
f.meets("continuity", "scale-invariance", "value-scale-invariance", "1-locality", "value-1-locality")
f.meets("relative-consistency", "value-consistency", "absolute-consistency")
f.breaks("0-locality", "value-0-locality", "richness", "richness-except-singletons", "richness-except-whole")
f.breaks("richness-one-singleton", "richness-no-singletons")

if __name__ == "__main__":
    script.main()
