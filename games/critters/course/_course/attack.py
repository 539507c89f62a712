"""The attacks."""

ROAR = 28
POUNCE = -10
SCRATCH = 55
