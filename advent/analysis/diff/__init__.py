"""The comparison of two caves by meaning."""
