"""Scaling by size is 0-local, scale invariant and consistent, and rich with one singleton at most."""

from proofs import Script

script = Script(__doc__)

f = script.function("size-scaled", "0<beta<=1")
f.is_total()
f.meets("continuity", "scale-invariance", "value-scale-invariance")
f.meets("0-locality", "1-locality", "value-0-locality", "value-1-locality")
f.meets("relative-consistency", "value-consistency", "richness-one-singleton", "richness-no-singletons")
f.breaks_throughout("absolute-consistency", "richness", "richness-except-singletons", "richness-except-whole")

if __name__ == "__main__":
    script.main()
