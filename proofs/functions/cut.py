"""The cut meets every standard axiom except richness: nothing beats the whole."""

from proofs import Script

script = Script(__doc__)

f = script.function("cut")
f.is_total()
f.meets("continuity", "scale-invariance", "value-scale-invariance")
f.meets("0-locality", "1-locality", "value-0-locality", "value-1-locality")
f.meets("relative-consistency", "value-consistency", "absolute-consistency")
f.breaks("richness", "richness-except-singletons", "richness-except-whole")
f.breaks("richness-one-singleton", "richness-no-singletons")

if __name__ == "__main__":
    script.main()
