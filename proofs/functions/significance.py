"""Significance depends on the scale, and is neither local nor consistent."""

from proofs import Script

script = Script(__doc__)

f = script.function("significance")
f.is_total(False)
f.breaks("scale-invariance", "value-scale-invariance")
f.breaks("0-locality", "1-locality", "value-0-locality", "value-1-locality")
f.breaks("relative-consistency", "value-consistency", "absolute-consistency", "richness")

if __name__ == "__main__":
    script.main()
