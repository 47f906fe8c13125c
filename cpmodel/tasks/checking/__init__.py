"""Are these grids valid and distinct?"""
