"""How the equity calculator counts: over every deal of the hands, one range against another, or by a sample."""
