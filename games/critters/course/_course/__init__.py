"""The Critters course's APIs, as a layer on the kit.

A critter imports some of these modules by their bare names, through aliases that are written for
it. They are kept in a package so that none can collide with a student's own file.
"""
