"""OpenGL windows, drawn by Mesa's software renderer. SDL takes no part, and keeps its dummy driver.

Nothing here is imported until a game asks for OpenGL.
"""
