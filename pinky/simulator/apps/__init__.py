"""The apps on the simulated phone. Every name, place and sum in them is made up."""
