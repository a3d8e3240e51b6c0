"""Local search that climbs towards a violation, in floats. It only proposes networks."""
