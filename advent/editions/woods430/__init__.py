"""The 430-point game of 1995: what Woods added to the 350 and changed in it, a file each."""
