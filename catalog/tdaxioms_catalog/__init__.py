"""The generated catalog: one file of certificates per operator. Data only."""
