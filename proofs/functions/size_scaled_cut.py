"""A charge for the cut gives up 0-locality, and lets every partition win except the singletons."""

from proofs import Script

script = Script(__doc__)

f = script.function("size-scaled-cut", "alpha>0, 0<beta<=1")
f.is_total()
f.meets("continuity", "scale-invariance", "value-scale-invariance", "1-locality", "value-1-locality")
f.meets("relative-consistency", "value-consistency", "richness-except-singletons")
f.meets("richness-one-singleton", "richness-no-singletons")
f.breaks_throughout("0-locality", "value-0-locality", "richness", "richness-except-whole", vary="beta")
f.breaks("absolute-consistency")

if __name__ == "__main__":
    script.main()
