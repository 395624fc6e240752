"""The club's seasons: tables of points over many tournaments."""
