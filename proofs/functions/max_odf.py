"""The largest out-degree fraction is scale invariant and consistent, but neither local nor rich."""

from proofs import Script

script = Script(__doc__)

f = script.function("max-odf")
f.is_total(False)
f.meets("continuity", "scale-invariance", "value-scale-invariance")
f.meets("relative-consistency", "value-consistency", "absolute-consistency")
f.breaks("0-locality", "1-locality", "value-0-locality", "value-1-locality")
f.breaks("richness", "richness-except-singletons", "richness-except-whole")
f.breaks("richness-one-singleton", "richness-no-singletons")

if __name__ == "__main__":
    script.main()
