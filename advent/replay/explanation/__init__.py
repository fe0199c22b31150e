"""Decides whether some draws of the original explain a reply, whatever generator made it."""
