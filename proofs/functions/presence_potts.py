"""Counting edges, whatever their weight, meets every standard axiom except continuity."""

from proofs import Script

script = Script(__doc__)

f = script.function("presence-potts")
f.is_total()
f.meets("scale-invariance", "value-scale-invariance")
f.meets("0-locality", "1-locality", "value-0-locality", "value-1-locality")
f.meets("relative-consistency", "value-consistency", "absolute-consistency")
f.meets("richness", "richness-except-singletons", "richness-except-whole")
f.meets("richness-one-singleton", "richness-no-singletons")
f.breaks("continuity")

if __name__ == "__main__":
    script.main()
