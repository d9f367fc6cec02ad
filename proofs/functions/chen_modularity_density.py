"""Q_ds is continuous and rich without singletons, but depends on the scale and is not local."""

from proofs import Script

script = Script(__doc__)

f = script.function("chen-modularity-density")
f.is_total(False)
f.meets("continuity", "richness-no-singletons")
f.breaks("scale-invariance", "value-scale-invariance")
f.breaks("0-locality", "1-locality", "value-0-locality", "value-1-locality")
f.breaks("relative-consistency", "value-consistency", "absolute-consistency")

if __name__ == "__main__":
    script.main()
