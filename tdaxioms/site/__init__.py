"""A catalog as static web pages."""
