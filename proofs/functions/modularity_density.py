"""Modularity density is scale invariant, 1-local and consistent, and rich with one singleton at most."""

from proofs import Script

script = Script(__doc__)

f = script.function("modularity-density", "0<lam<1")
f.is_total()
f.meets("continuity", "scale-invariance", "value-scale-invariance", "1-locality", "value-1-locality")
f.meets("relative-consistency", "value-consistency", "richness-one-singleton", "richness-no-singletons")
f.breaks_throughout("0-locality", "value-0-locality", "absolute-consistency")
f.breaks_throughout("richness", "richness-except-singletons", "richness-except-whole")

if __name__ == "__main__":
    script.main()
