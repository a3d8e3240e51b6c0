"""The questions that users ask of one operator, answered by proof and by search, and replaying the answers."""
